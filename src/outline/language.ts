import type { GrammarRules } from './grammar-rules';

/** The contents of `grammars/<id>/language.json`. Patterns are regular expressions. See docs/languages.md. */
export interface Language {
  id: string;
  editorIds: string[];
  extensions: string[];
  filenames?: string[];
  firstLine?: string;
  /** Takes a file from the languages in `from` if the top of the file matches `content`. */
  claims?: { from: string[]; extensions: string[]; content: string };
  /** Either a folder of `languages/formats`, or a tree-sitter grammar. */
  format?: string;
  grammar?: GrammarRules;
}

const SNIFFED_LENGTH = 64 * 1024;

export function detectLanguage(
  languages: readonly Language[],
  file: { name: string; editorLanguage?: string },
  text: string,
): Language | undefined {
  const name = file.name.toLowerCase();
  const top = text.slice(0, SNIFFED_LENGTH);
  const firstLine = top.split(/[\r\n]/, 1)[0];
  const endsWithAny = (extensions: string[]): boolean => extensions.some((extension) => name.endsWith(extension));
  const found =
    languages.find((language) => language.editorIds.includes(file.editorLanguage ?? '')) ??
    languages.find((language) => language.filenames?.some((known) => known.toLowerCase() === name)) ??
    languages.find((language) => endsWithAny(language.extensions)) ??
    languages.find((language) => language.firstLine && new RegExp(language.firstLine).test(firstLine));
  const claimant = languages.find(
    ({ claims }) =>
      claims?.from.includes(found?.id ?? '') &&
      endsWithAny(claims.extensions) &&
      new RegExp(claims.content, 'm').test(top),
  );
  return claimant ?? found;
}
