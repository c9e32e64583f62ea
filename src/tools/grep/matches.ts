import { formatRange } from '../../core/text/ranges';
import { formatRow, type Gutter, isCut, narrowRow, readRows, type Row } from '../../core/text/rows';
import type { LineSource } from '../../core/text/source';
import { characterStart, formatCount } from '../../core/text/strings';
import type { Label, Labeller } from './labels';
import type { Hit } from './scan';

export interface Match {
  row: Row;
  /** Where the match starts in its line, 0-based. */
  column: number;
  before: Row[];
  after: Row[];
  symbol?: Label;
}

export interface MatchOptions {
  context: number;
  gutter: Gutter;
  /** Reading stops once the lines to show pass this many characters. */
  maxLength: number;
  label?: Labeller;
}

const WIDTH = 240;
/** The share of a cut line that is shown before its match. */
const LEAD_SHARE = 1 / 3;
const SHORTEST_MATCH = 12;

export async function readMatches(source: LineSource, hits: Hit[], options: MatchOptions): Promise<Match[]> {
  const { context, gutter, label } = options;
  const matches: Match[] = [];
  let room = options.maxLength;
  let rows: Row[] = [];
  for (const hit of hits) {
    const { line, column } = hit;
    const [from, to] = [Math.max(1, line - context), Math.min(source.totalLines, line + context)];
    // Neighbouring matches share their context.
    const known = rows.filter((row) => row.line >= from);
    const unread = { from: from + known.length, to };
    const fresh = unread.from <= to ? await readRows(source, unread, { gutter, width: WIDTH }) : [];
    rows = [...known, ...fresh];

    let row = rows[line - from];
    const offset = column - WIDTH * LEAD_SHARE;
    if (isCut(row) && offset > 0)
      [row] = await readRows(source, { from: line, to: line }, { gutter, width: WIDTH, offset });
    const [before, after] = [rows.slice(0, line - from), rows.slice(line - from + 1)];
    matches.push({ row, column, before, after, symbol: label?.(hit) });
    room -= fresh.reduce((sum, shown) => sum + shown.gutter.length + shown.text.length + 1, 0);
    if (room < 0) break;
  }
  return matches;
}

/** The sizes of a match count the characters of its line, and then its lines of context. */
export function sizeOf({ row, before, after }: Match): number {
  return row.text.length + Math.max(before.length, after.length);
}

/** Gives up context first, and then the parts of the line that are far from the match. */
export function shrink(match: Match, size: number): Match {
  const { row, column, before, after } = match;
  const context = Math.max(0, size - row.text.length);
  const width = Math.max(size, SHORTEST_MATCH);
  const lead = Math.min(column - row.offset - Math.floor(width * LEAD_SHARE), row.text.length - width);
  const start = characterStart(row.text, Math.max(0, lead));
  return {
    ...match,
    row: narrowRow({ ...row, text: row.text.slice(start), offset: row.offset + start }, width),
    before: before.slice(Math.max(0, before.length - context)),
    after: after.slice(0, context),
  };
}

export function formatMatchRow(row: Row): string {
  return formatRow(row.offset > 0 ? { ...row, text: ` …[+${formatCount(row.offset)} chars] ${row.text}` } : row);
}

/** Matches under their symbols. A line that several contexts share appears once. */
export function formatMatches(matches: Match[]): string {
  const lines: string[] = [];
  let printed = 0;
  matches.forEach(({ row, before, after, symbol }, index) => {
    const nextMatch = matches[index + 1]?.row.line ?? Infinity;
    const rows = [...before, row, ...after].filter(({ line }) => line > printed && line < nextMatch);
    if (symbol?.address !== matches[index - 1]?.symbol?.address)
      lines.push(symbol ? `@@ ${symbol.address} ${formatRange(symbol)}` : '@@ top level');
    else if (index > 0 && before.length > 0 && rows[0].line > printed + 1) lines.push('--');
    lines.push(...rows.map(formatMatchRow));
    printed = rows[rows.length - 1].line;
  });
  return lines.join('\n');
}

/** In JSON the line has a field of its own, so the text has a gutter only on request. */
export function matchToJson({ row, before, after, symbol }: Match, withGutter: boolean): object {
  const toText = (shown: Row): string => formatMatchRow(withGutter ? shown : { ...shown, gutter: '' });
  return { line: row.line, text: toText(row), before: before.map(toText), after: after.map(toText), symbol };
}
