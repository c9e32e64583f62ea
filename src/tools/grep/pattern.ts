import { KeyholeError, messageOf } from '../../base/errors';
import { ellipsize, escapeRegExp } from '../../text/strings';

export interface Pattern {
  pattern: string;
  /** Present if it runs as an expression, as literal text does when it has several spellings. */
  flags?: string;
  isRegex?: boolean;
}

export function compilePattern(pattern: string, isRegex: boolean, ignoreCase: boolean): Pattern {
  if (/[\r\n]/.test(pattern)) {
    const reason = 'pattern spans lines, and matches are single lines.';
    throw new KeyholeError('bad_input', reason, 'Search for one of its lines.');
  }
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
