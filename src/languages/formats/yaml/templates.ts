/** A line, less its indentation, that is all template: `{{- if .Values.tls }}`, `{% endfor %}`. */
export const DIRECTIVE = /^(\{\{.*\}\}|\{%.*%\}|\{#.*#\}|<%.*%>)$/;

/** A bare `{{ name }}` proves nothing: unquoted in an Ansible file, it is an error. */
const SIGN_OF_TEMPLATE = /^[ \t]*(\{[{%]|<%)|(?<!\$)\{\{(-| ?[.$]| ?(include|template|tpl) )/m;
const TAG = /\{\{[^]{0,1000}?\}\}|\{%[^]{0,1000}?%\}|\{#.{0,1000}?#\}|<%[^]{0,1000}?%>/g;
const HIDDEN = '\0';

export function isTemplate(text: string): boolean {
  return SIGN_OF_TEMPLATE.test(text);
}

/** The YAML around the tags of Helm, Jinja or ERB, at the same offsets: lines of tags are comments, other tags words. */
export function withoutTags(text: string): string {
  return text
    .replace(TAG, (tag) => tag.replace(/[^\r\n]/g, HIDDEN))
    .replace(/^[ \t\0]+$/gm, (line) => line.replace(HIDDEN, '#'))
    .replaceAll(HIDDEN, 'x');
}
