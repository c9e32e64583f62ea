import { LIMITS } from '../../core/limits';
import { formatRange, type LineRange, mergeRanges } from '../../core/text/ranges';
import { nextColumn, type Row } from '../../core/text/rows';

/** Arguments of `keyhole_read_lines`. */
export interface Selection {
  from?: number;
  to?: number;
  ranges?: string[];
  column?: number;
}

/** What is left of `wanted` after `shown`, starting inside the last shown line if that was cut. */
export function afterPage(wanted: readonly LineRange[], shown: readonly Row[]): Selection | undefined {
  const last = shown.at(-1);
  if (!last) return undefined;
  const first = last.rest > 0 ? last.line : last.line + 1;
  const left = wanted.filter(({ to }) => to >= first).map(({ from, to }) => ({ from: Math.max(from, first), to }));
  return toSelection(left, last.rest > 0 ? nextColumn(last) : undefined);
}

export function restOfLine(row: Row): Selection {
  return { from: row.line, to: row.line, column: nextColumn(row) };
}

/** The rest of the long lines that were cut before the page's last line. */
export function restOfLongLines(shown: readonly Row[]): Selection | undefined {
  const cut = shown.slice(0, -1).filter(({ rest }) => rest > 0);
  const ranges = mergeRanges(cut.map(({ line }) => ({ from: line, to: line })));
  return toSelection(ranges, cut.length > 0 ? nextColumn(cut[0]) : undefined);
}

function toSelection(ranges: LineRange[], column: number | undefined): Selection | undefined {
  if (ranges.length <= 1) return ranges[0] && { ...ranges[0], column };
  const kept = ranges.slice(0, LIMITS.itemsPerCall);
  kept[kept.length - 1] = { from: kept[kept.length - 1].from, to: ranges[ranges.length - 1].to };
  return { ranges: kept.map(formatRange), column };
}
