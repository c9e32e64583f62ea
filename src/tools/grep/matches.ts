import { type Gutter, isCut, narrowRow, readRows, type Row } from '../../text/rows';
import type { LineSource } from '../../text/source';
import { characterStart } from '../../text/strings';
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
    const from = Math.max(1, line - context);
    const to = Math.min(source.totalLines, line + context);
    // Neighbouring matches share their context.
    const known = rows.filter((row) => row.line >= from);
    const unread = { from: from + known.length, to };
    const fresh = unread.from <= to ? await readRows(source, unread, { gutter, width: WIDTH }) : [];
    rows = [...known, ...fresh];

    const at = line - from;
    const row = isCut(rows[at]) ? await rowAround(source, hit, gutter) : rows[at];
    matches.push({ row, column, before: rows.slice(0, at), after: rows.slice(at + 1), symbol: label?.(hit) });
    room -= fresh.reduce((sum, shown) => sum + shown.gutter.length + shown.text.length + 1, 0);
    if (room < 0) break;
  }
  return matches;
}

async function rowAround(source: LineSource, { line, column }: Hit, gutter: Gutter): Promise<Row> {
  const offset = Math.max(0, column - WIDTH * LEAD_SHARE);
  const [row] = await readRows(source, { from: line, to: line }, { gutter, width: WIDTH, offset });
  return row;
}

/** The size of a match counts the characters of its line, and then its lines of context. */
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
