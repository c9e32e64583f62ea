import { KeyholeError, messageOf } from '../../core/errors';
import { ellipsize, escapeRegExp } from '../../core/text/strings';

/** `flags` are present for a regular expression. */
export interface Pattern {
  pattern: string;
  flags?: string;
}

export function compilePattern(pattern: string, isRegex: boolean, ignoreCase: boolean): Pattern {
  if (/[\r\n]/.test(pattern))
    throw new KeyholeError(
      'bad_input',
      'pattern spans lines, and matches are single lines. Search for one of its lines.',
    );
  if (!isRegex) return ignoreCase ? { pattern: escapeRegExp(pattern), flags: 'iu' } : { pattern };

  const source = pattern.replace(/^\(\?i\)/, '');
  const caseFlag = ignoreCase || source !== pattern ? 'i' : '';
  let failure: unknown;
  // Unicode mode understands \p{L}, but refuses harmless escapes such as \-.
  for (const flags of [`${caseFlag}su`, `${caseFlag}s`]) {
    try {
      return { pattern: source, flags: new RegExp(source, flags).flags };
    } catch (error) {
      failure = error;
    }
  }
  const reason = ellipsize(messageOf(failure).split(': ').at(-1) ?? '', 100);
  throw new KeyholeError(
    'bad_input',
    `pattern is not a valid JavaScript regular expression: ${reason}. Fix it, or drop regex to match it literally.`,
  );
}

export function looksLikeRegex(pattern: string): boolean {
  return /\w\|\w|\.[*+]|\\[bdsw.(]|^\^|\$$/.test(pattern);
}
