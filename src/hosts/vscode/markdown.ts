/** Text from a file or a model, made safe to stand in one line of Markdown. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~&$]|(?<=\w):(?=\/\/)|(?<=www)\.|(?<=\S)@|^[#+=-]/gi, '\\$&');
}

/** The same for text of several lines, which keeps its line breaks. */
export function escapeLines(text: string): string {
  return text
    .split('\n')
    .map((line) => escapeMarkdown(line.trim()))
    .join('  \n');
}

/** A fence longer than any that the text holds, so that the text cannot close it. */
export function codeBlock(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** Shows the characters that would hide or reorder text in front of someone who is asked to approve it. */
export function revealInvisible(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/gu, (character) => {
    return `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`;
  });
}
