import { KeyholeError, messageOf } from '../../core/errors';
import { ellipsize, escapeRegExp } from '../../core/text/strings';

export interface Pattern {
  pattern: string;
  /** Present if it runs as an expression, as literal text does to ignore case. */
  flags?: string;
  isRegex?: boolean;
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
      return { pattern: source, flags: new RegExp(source, flags).flags, isRegex };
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

/** Names the likely reason for which a pattern that was meant to match did not. */
export function hintForNoMatch(pattern: string, isRegex: boolean): string | undefined {
  if (!isRegex)
    return /\w ?\| ?\w|\.[*+]|\\[bdsw.(|]|^\^|\$$/.test(pattern)
      ? 'For a regular expression, set regex: true.'
      : undefined;
  const escapes = pattern.replaceAll('\\\\', '');
  if (/(?<!\[\^[^\]]*)\\[nr]/.test(escapes)) return 'Matches are single lines, so \\n and \\r match nothing.';
  const foreign = /\\[|AZzh<>]|\[:\w+:\]/.exec(escapes);
  return foreign ? `The syntax is JavaScript's, where ${foreign[0]} has no special meaning.` : undefined;
}
