import { columnOf } from '../outline/addresses';
import type { OutlineSymbol } from '../outline/model';
import type { Lines } from '../text/lines';
import { formatRange } from '../text/ranges';

const LONGEST_ADDRESS = 160;
const LONGEST_IN_A_NOTE = 60;

/** A name can be as long as a paragraph. Its position selects the symbol just as well. */
export function printedAddress(symbol: OutlineSymbol, lines: Lines, width = LONGEST_ADDRESS): string {
  return symbol.address.length <= width ? symbol.address : `:${symbol.line}:${columnOf(symbol, lines)}`;
}

/** A note is printed whatever the budget, so it must be short. */
export function addressInNote(symbol: OutlineSymbol, lines: Lines): string {
  return printedAddress(symbol, lines, LONGEST_IN_A_NOTE);
}

export function addressAndRange(symbol: OutlineSymbol, lines: Lines): string {
  return `${printedAddress(symbol, lines)} ${formatRange(symbol)}${symbol.kind === 'entry' ? ' (approximate)' : ''}`;
}
