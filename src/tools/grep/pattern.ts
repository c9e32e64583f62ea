import { KeyholeError, messageOf } from '../../base/errors';
import { MB } from '../../base/limits';
import { Snapshot } from '../../text/snapshot';
import type { LineSource } from '../../text/source';
import { ellipsize, escapeRegExp } from '../../text/strings';

export interface Pattern {
  pattern: string;
  /** Present if it runs as an expression, as literal text does when it has several spellings. */
  flags?: string;
  isRegex?: boolean;
}

export function refuseLineEnds(pattern: string): void {
  if (/[\r\n]/.test(pattern)) {
    const reason = 'pattern spans lines, and matches are single lines.';
    throw new KeyholeError('bad_input', reason, 'Search for one of its lines.');
  }
}

export function compilePattern(pattern: string, isRegex: boolean, ignoreCase: boolean): Pattern {
  refuseLineEnds(pattern);
  return isRegex ? compileExpression(pattern, ignoreCase) : compileLiteral(pattern, ignoreCase);
}

/** An accent may be part of its letter or a character of its own, and nobody can see which. */
function compileLiteral(text: string, ignoreCase: boolean): Pattern {
  const spellings = new Set([text, text.normalize('NFC'), text.normalize('NFD')]);
  if (spellings.size === 1 && !ignoreCase) return { pattern: text };
  return { pattern: [...spellings].map(escapeRegExp).join('|'), flags: ignoreCase ? 'iu' : 'u' };
}

function compileExpression(expression: string, ignoreCase: boolean): Pattern {
  const source = expression.replace(/^\(\?i\)/, '');
  const caseFlag = ignoreCase || source !== expression ? 'i' : '';
  let failure: unknown;
  // Unicode mode understands \p{L}, but refuses harmless escapes such as \-.
  for (const flags of [`${caseFlag}su`, `${caseFlag}s`]) {
    try {
      return { pattern: source, flags: new RegExp(source, flags).flags, isRegex: true };
    } catch (error) {
      failure = error;
    }
  }
  const reason = ellipsize(messageOf(failure).split(': ').at(-1) ?? '', 100);
  throw new KeyholeError(
    'bad_input',
    `pattern is not a valid JavaScript regular expression: ${reason}.`,
    'Fix it, or drop regex to match it literally.',
  );
}

const SIGNS_OF_AN_EXPRESSION = [/\w ?\| ?\w/, /\.[*+]/, /\\[bdsw.(|]/, /^\^/, /\$$/];
/** Outside a negated class. */
const LINE_END_ESCAPE = /(?<!\[\^[^\]]*)\\[nr]/;
const SYNTAX_OF_OTHER_DIALECTS = /\\[|AZzh<>]|\[:\w+:\]/;
const LONGEST_SEARCHED_AGAIN = 2 * MB;

/** Names the likely reason for which a pattern that was meant to match did not. */
export function hintForNoMatch(
  { pattern, regex, ignore_case }: { pattern: string; regex?: boolean; ignore_case?: boolean },
  source: LineSource,
): string | undefined {
  if (regex) return hintForExpression(pattern);
  if (!ignore_case && occursInAnyCase(pattern, source))
    return 'It occurs in another letter case: set ignore_case: true.';
  const looksLikeExpression = SIGNS_OF_AN_EXPRESSION.some((sign) => sign.test(pattern));
  return looksLikeExpression ? 'For a regular expression, set regex: true.' : undefined;
}

export function hintForExpression(expression: string): string | undefined {
  const withoutBackslashes = expression.replaceAll('\\\\', '');
  if (LINE_END_ESCAPE.test(withoutBackslashes)) return 'Matches are single lines, so \\n and \\r match nothing.';
  const foreign = SYNTAX_OF_OTHER_DIALECTS.exec(withoutBackslashes);
  return foreign ? `The syntax is JavaScript's, where ${foreign[0]} has no special meaning.` : undefined;
}

function occursInAnyCase(text: string, source: LineSource): boolean {
  if (!(source instanceof Snapshot) || source.text.length > LONGEST_SEARCHED_AGAIN) return false;
  return source.text.toLowerCase().includes(text.toLowerCase());
}
