import { KeyholeError } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { extentOf } from '../../outline/extent';
import { findSymbols } from '../../outline/lookup';
import type { Outline, OutlineSymbol } from '../../outline/model';
import { addressAndRange } from '../../replies/addresses';
import { untilCut } from '../../replies/continuation';
import type { Portion, SymbolOptions, SymbolRow } from '../../replies/symbol/remainder';
import type { Lines } from '../../text/lines';
import { checkedRange, rangesOverlap } from '../../text/ranges';
import { lengthOf, readRows, type RowOptions } from '../../text/rows';
import type { Snapshot } from '../../text/snapshot';
import { characterStart, plural } from '../../text/strings';
import { symbolsNotFound } from '../misses';

/** What the arguments select, which is at least one portion, and the addresses that select nothing. */
export function select(
  input: SymbolOptions,
  outline: Outline,
  lines: Lines,
): { portions: Portion[]; missed: string[] } {
  const addresses = [...new Set(input.symbols)];
  const matches = addresses.map((address) => findSymbols(outline.symbols, lines, address));
  const missed = addresses.filter((_, position) => matches[position].length === 0);
  if (missed.length === addresses.length) throw symbolsNotFound(outline.symbols, missed, { outline, lines });

  // Two names of one statement are one text.
  const bySpan = new Map(matches.flat().map((symbol) => [`${symbol.start} ${symbol.end}`, symbol]));
  const [first, ...others] = [...bySpan.values()].slice(input.offset);
  if (!first)
    throw new KeyholeError('bad_input', `offset is past the end of ${plural(bySpan.size, 'symbol')}.`, 'Drop it.');
  return { portions: [partOf(first, input, lines), ...others.map(wholeOf)], missed };
}

function partOf(symbol: OutlineSymbol, { from = 1, to = Infinity, column }: SymbolOptions, lines: Lines): Portion {
  if (!rangesOverlap(checkedRange({ from, to }), symbol)) {
    const reason = `from and to are lines of the file, and these lie outside ${addressAndRange(symbol, lines)}.`;
    throw new KeyholeError('bad_input', reason, 'Drop them.');
  }
  return { symbol, from: Math.max(from, symbol.from), to: Math.min(to, symbol.to), column };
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
