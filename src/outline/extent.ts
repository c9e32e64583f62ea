import type { Lines } from '../text/lines';
import type { Span } from '../text/span';
import type { OutlineSymbol } from './model';

const LONGEST_MARGIN = 2000;

/**
 * Makes a test of whether code follows an offset on its line. Separators and `comments`, the patterns of a language's
 * comments, are no code. It gives `undefined` where the line ends there, as most do.
 */
export function lastLineTest(comments: readonly string[]): (text: string, end: number) => boolean | undefined {
  const notCode = new RegExp([...comments, '[\\s,;]+'].join('|'), 'gy');
  return (text, end) => {
    if (end === text.length || text[end] === '\n' || text[end] === '\r') return undefined;
    const stretch = text.slice(end, end + LONGEST_MARGIN + 1);
    const lineEnd = stretch.search(/[\r\n]/);
    const rest = lineEnd < 0 ? stretch : stretch.slice(0, lineEnd);
    return rest.length > LONGEST_MARGIN || rest.replace(notCode, '') !== '';
  };
}

const sharesDataLine = lastLineTest(['//.*', '/\\*.*?\\*/', '#.*']);

/** The text that stands for a symbol in reads and edits: its whole lines, unless other code shares them. */
export function extentOf(symbol: OutlineSymbol, lines: Lines): Span & { wholeLines: boolean } {
  const { start, end } = symbol;
  const whole = lines.spanOf(symbol);
  const startsLine = start - whole.start <= LONGEST_MARGIN && lines.text.slice(whole.start, start).trim() === '';
  const wholeLines = startsLine && (end >= whole.end || !(symbol.sharesLastLine ?? sharesDataLine(lines.text, end)));
  return wholeLines ? { ...whole, wholeLines } : { start, end, wholeLines };
}
