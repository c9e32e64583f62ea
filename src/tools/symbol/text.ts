import { LIMITS } from '../../core/limits';
import { extentOf } from '../../core/outline/extent';
import type { OutlineSymbol } from '../../core/outline/model';
import { readRows, type Row, type RowOptions } from '../../core/text/rows';
import type { Snapshot } from '../../core/text/snapshot';
import { characterStart } from '../../core/text/strings';
import { untilCut } from '../shared/continuation';

export interface SymbolRow extends Row {
  symbol: OutlineSymbol;
}

/** A place inside a symbol at which a cut read goes on. */
export interface Resume {
  from?: number;
  /** 1-based. */
  column?: number;
}

/** The rows of a symbol's text: its whole lines, or its own characters where it shares a line. */
export async function symbolRows(
  snapshot: Snapshot,
  symbol: OutlineSymbol,
  options: RowOptions,
  { from = symbol.from, column = 1 }: Resume = {},
): Promise<SymbolRow[]> {
  const { lines } = snapshot;
  const { start, end } = extentOf(symbol, lines);
  const first = Math.min(Math.max(from, symbol.from), symbol.to);
  const offset = Math.max(column - 1, start - lines.start(first));
  const rows = await readRows(snapshot, { from: first, to: symbol.to }, { ...options, offset });
  return rows.map((row) => {
    if (row.line < symbol.to) return { ...row, symbol };
    const own = Math.max(0, end - lines.start(row.line) - row.offset);
    const text = row.text.slice(0, characterStart(row.text, own));
    return { ...row, symbol, text, rest: own - text.length };
  });
}

/** The rows of the symbols in order, as far as a reply could reach. `resume` holds for the first. */
export async function rowsOfAll(
  snapshot: Snapshot,
  symbols: OutlineSymbol[],
  options: RowOptions & { maxLength: number },
  resume: Resume,
): Promise<SymbolRow[]> {
  const runs: SymbolRow[][] = [];
  let { maxLength } = options;
  for (const symbol of symbols.slice(0, LIMITS.itemsPerCall)) {
    const rows = await symbolRows(snapshot, symbol, { ...options, maxLength }, runs.length === 0 ? resume : {});
    runs.push(rows);
    maxLength -= rows.reduce((sum, row) => sum + row.text.length + 1, 0);
    if (maxLength < 0 || rows[rows.length - 1].line < symbol.to) break;
  }
  return resume.column ? untilCut(runs.flat()) : runs.flat();
}
