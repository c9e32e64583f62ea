import { findSymbols } from '../../core/outline/lookup';
import { lineageOf, type OutlineSymbol, symbolAtLine } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import { type LineRange, parseRange } from '../../core/text/ranges';
import { contains, type Span } from '../../core/text/span';
import { ellipsize } from '../../core/text/strings';
import { checked } from '../lines/request';
import { addressAndRange } from '../shared/addresses';
import { symbolsNotFound } from '../shared/misses';

/** The part of a file that a skeleton is about. */
export interface Scope {
  /** Everything inside, data fields included, in document order. */
  symbols: OutlineSymbol[];
  ranges: LineRange[];
  label?: string;
  /** Symbols that a line range cuts through, and so does not list. */
  straddling: OutlineSymbol[];
}

/** Lines alone cannot narrow a minified file. */
const COLUMN_RANGE = /^(\d+):(\d+)-(\d+):(\d+)$/;

export function scopeOf(symbols: OutlineSymbol[], lines: Lines, within: string | undefined): Scope {
  if (within === undefined) return { symbols, ranges: [{ from: 1, to: lines.count }], straddling: [] };
  const [from, fromColumn, to, toColumn] = COLUMN_RANGE.exec(within)?.slice(1).map(Number) ?? [];
  const range = from === undefined ? parseRange(within) : { from, to };
  const named = range && !/^\d+$/.test(within) ? [] : findSymbols(symbols, lines, within);
  if (named.length > 0) {
    const inside = new Set(
      named.flatMap(({ index, descendants }) => symbols.slice(index + 1, index + descendants + 1)),
    );
    const label =
      named.length === 1 ? addressAndRange(named[0], lines) : `${named.length} symbols called ${ellipsize(within, 60)}`;
    return { symbols: [...inside], ranges: named, label, straddling: [] };
  }
  if (!range) throw symbolsNotFound(symbols, [within]);

  checked(range);
  const offset = (line: number, column: number): number =>
    line > lines.count ? Infinity : lines.start(line) + column - 1;
  const span: Span = {
    start: offset(range.from, fromColumn ?? 1),
    end: toColumn === undefined ? offset(range.to + 1, 1) : offset(range.to, toColumn + 1),
  };
  const atEdges = [range.from, range.to].flatMap((line) => lineageOf(symbols, symbolAtLine(symbols, line)).reverse());
  return {
    symbols: symbols.filter((symbol) => contains(span, symbol)),
    ranges: [range],
    label: within.trim(),
    straddling: [...new Set(atEdges)].filter(
      (symbol) => !contains(span, symbol) && symbol.start < span.end && span.start < symbol.end,
    ),
  };
}
