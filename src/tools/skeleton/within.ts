import { findSymbols } from '../../outline/lookup';
import { lineageOf, type Outline, type OutlineSymbol, symbolAtLine } from '../../outline/model';
import { addressAndRange } from '../../replies/addresses';
import type { Scope } from '../../replies/skeleton/listing';
import type { Lines } from '../../text/lines';
import { checkedRange, type LineRange, parseRange } from '../../text/ranges';
import { contains, type Span } from '../../text/span';
import { ellipsize } from '../../text/strings';
import { symbolsNotFound } from '../misses';

/** Lines alone cannot narrow a minified file, so a range may have columns: 1-based and inclusive. */
interface Bounds extends LineRange {
  fromColumn?: number;
  toColumn?: number;
}

const LONGEST_LABEL = 60;

export function scopeOf(outline: Outline, lines: Lines, within: string | undefined): Scope {
  const { symbols } = outline;
  if (within === undefined) return { symbols, ranges: [{ from: 1, to: lines.count }], straddling: [] };

  const bounds = parseBounds(within);
  // A range wins over a name, but a lone number may well be a key or a heading.
  const mayBeName = !bounds || /^\d+$/.test(within);
  const named = mayBeName ? findSymbols(symbols, lines, within) : [];
  if (named.length > 0) return insideSymbols(symbols, named, labelOf(named, within, lines));
  if (!bounds) throw symbolsNotFound(symbols, [within], { outline, lines });
  return insideBounds(symbols, bounds, lines, ellipsize(within.trim(), LONGEST_LABEL));
}

function parseBounds(within: string): Bounds | undefined {
  const match = /^(\d+):(\d+)-(\d+):(\d+)$/.exec(within);
  if (!match) return parseRange(within);
  const [from, fromColumn, to, toColumn] = match.slice(1).map(Number);
  return { from, fromColumn, to, toColumn };
}

function labelOf(named: OutlineSymbol[], within: string, lines: Lines): string {
  if (named.length === 1) return addressAndRange(named[0], lines);
  return `${named.length} symbols called ${ellipsize(within, LONGEST_LABEL)}`;
}

function insideSymbols(symbols: OutlineSymbol[], named: OutlineSymbol[], label: string): Scope {
  const inside = named.flatMap(({ index, descendants }) => symbols.slice(index + 1, index + descendants + 1));
  return { symbols: [...new Set(inside)], ranges: named, label, straddling: [] };
}

function insideBounds(symbols: OutlineSymbol[], bounds: Bounds, lines: Lines, label: string): Scope {
  const range = checkedRange({ from: bounds.from, to: bounds.to });
  const span = spanOf(bounds, lines);
  const outermostFirstAt = (line: number): OutlineSymbol[] => lineageOf(symbols, symbolAtLine(symbols, line)).reverse();
  const atEdges = new Set([...outermostFirstAt(range.from), ...outermostFirstAt(range.to)]);
  const overlaps = ({ start, end }: Span): boolean => start < span.end && span.start < end;
  return {
    symbols: symbols.filter((symbol) => contains(span, symbol)),
    ranges: [range],
    label,
    straddling: [...atEdges].filter((symbol) => overlaps(symbol) && !contains(span, symbol)),
  };
}

function spanOf({ from, fromColumn = 1, to, toColumn }: Bounds, lines: Lines): Span {
  const startOf = (line: number): number => (line > lines.count ? Infinity : lines.start(line));
  return {
    start: startOf(from) + fromColumn - 1,
    end: toColumn === undefined ? startOf(to + 1) : startOf(to) + toColumn,
  };
}
