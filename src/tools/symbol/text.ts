import { LIMITS } from '../../base/limits';
import { extentOf } from '../../outline/extent';
import type { OutlineSymbol } from '../../outline/model';
import { untilCut } from '../../replies/continuation';
import type { LineRange } from '../../text/ranges';
import { lengthOf, readRows, type Row, type RowOptions } from '../../text/rows';
import type { Snapshot } from '../../text/snapshot';
import { characterStart } from '../../text/strings';

/** The lines of a symbol that a call asks for: usually all. */
export interface Portion extends LineRange {
  symbol: OutlineSymbol;
  /** Where it starts in its first line, 1-based. */
  column?: number;
}

export interface SymbolRow extends Row {
  symbol: OutlineSymbol;
}

export function wholeOf(symbol: OutlineSymbol): Portion {
  return { symbol, from: symbol.from, to: symbol.to };
}

/** The rows of a symbol's text: its whole lines, or its own characters where it shares a line. */
export async function symbolRows(snapshot: Snapshot, portion: Portion, options: RowOptions): Promise<SymbolRow[]> {
  const { symbol, from, column = 1 } = portion;
  const { lines } = snapshot;
  const { start, end } = extentOf(symbol, lines);
  const offset = Math.max(column - 1, start - lines.start(from));
  const rows = await readRows(snapshot, portion, { ...options, offset });
  return rows.map((row) => {
    if (row.line < symbol.to) return { ...row, symbol };
    const ownLength = Math.max(0, end - lines.start(row.line) - row.offset);
    const text = row.text.slice(0, characterStart(row.text, ownLength));
    return { ...row, symbol, text, rest: ownLength - text.length };
  });
}

/** The rows of the portions in order, as far as a reply could reach. */
export async function rowsOfAll(
  snapshot: Snapshot,
  portions: Portion[],
  options: RowOptions & { maxLength: number },
): Promise<SymbolRow[]> {
  const runs: SymbolRow[][] = [];
  let { maxLength } = options;
  for (const portion of portions.slice(0, LIMITS.itemsPerCall)) {
    const rows = await symbolRows(snapshot, portion, { ...options, maxLength });
    runs.push(rows);
    maxLength -= lengthOf(rows);
    if (maxLength < 0 || rows[rows.length - 1].line < portion.to) break;
  }
  return portions[0].column ? untilCut(runs.flat()) : runs.flat();
}
