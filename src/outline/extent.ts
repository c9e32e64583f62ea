import type { Lines } from '../text/lines';
import type { Span } from '../text/span';
import type { OutlineSymbol } from './model';

const LONGEST_MARGIN = 2000;
const MARGIN_BEFORE = /^\s*$/;
const MARGIN_AFTER = /^[\s,;]*(\/\*((?!\*\/).)*\*\/\s*)?((\/\/|#).*)?$/;

/** The text that stands for a symbol in reads and edits: its whole lines, unless other code shares them. */
export function extentOf(symbol: OutlineSymbol, lines: Lines): Span & { wholeLines: boolean } {
  const whole = lines.spanOf(symbol);
  const isMargin = (start: number, end: number, margin: RegExp): boolean =>
    end - start <= LONGEST_MARGIN && margin.test(lines.text.slice(start, end));
  const wholeLines =
    isMargin(whole.start, symbol.start, MARGIN_BEFORE) && isMargin(symbol.end, whole.end, MARGIN_AFTER);
  return wholeLines ? { ...whole, wholeLines } : { start: symbol.start, end: symbol.end, wholeLines };
}
