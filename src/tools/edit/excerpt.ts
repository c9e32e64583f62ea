import { LIMITS } from '../../core/limits';
import { lineCount } from '../../core/text/hunks';
import { clampRanges, type LineRange, mergeRanges } from '../../core/text/ranges';
import type { Row } from '../../core/text/rows';
import type { Snapshot } from '../../core/text/snapshot';
import { fitRows, pickedBudget } from '../shared/budget';
import { type ShownRange, stack, toRanges } from '../shared/layout';
import { readRanges } from '../shared/read-ranges';
import type { Call } from '../tool';

const WIDTH = 400;
const EDGE_LINES = 8;
const INCOMPLETE = '[Not all lines fit. The rest: keyhole_read_lines with gutter "anchors".]';

export interface Excerpt {
  text: string;
  ranges: ShownRange[];
}

/** `lead`, then the lines of `ranges` with their anchors, as far as the budget goes. */
export async function anchoredExcerpt(
  call: Call,
  source: Snapshot,
  lead: string,
  ranges: LineRange[],
  isAll = true,
): Promise<Excerpt> {
  const isWhole = (rows: Row[]): boolean => rows.at(-1)?.line === ranges.at(-1)?.to;
  const render = (rows: Row[]): string => {
    const runs = toRanges(rows).map(({ content }) => content);
    return stack(lead, runs.length > 0 && runs.join('\n…\n'), !(isAll && isWhole(rows)) && INCOMPLETE);
  };
  const options = { gutter: 'anchors', width: WIDTH, offset: 0, maxLength: LIMITS.pageBytes } as const;
  const rows = await fitRows(await readRanges(source, ranges, options), render, pickedBudget(call), call);
  return { text: render(rows), ranges: toRanges(rows) };
}

/** Shows targets with `context` lines around them. Short of room, it keeps their ends, which an edit needs most. */
export async function targetsExcerpt(
  call: Call,
  source: Snapshot,
  lead: string,
  targets: LineRange[],
  context: number,
): Promise<Excerpt> {
  const total = source.totalLines;
  const padded = targets.map(({ from, to }) => ({ from: Math.min(from, total) - context, to: to + context }));
  const [whole, ...shorter] = [
    padded,
    padded.flatMap((range) => edgesOf(range, EDGE_LINES)),
    targets.flatMap((range) => edgesOf(range, 1)),
  ].map((ranges) => mergeRanges(clampRanges(ranges, total)));

  let wanted = whole;
  let excerpt = await anchoredExcerpt(call, source, lead, wanted);
  for (const ranges of shorter) {
    if (excerpt.ranges.at(-1)?.to === wanted.at(-1)?.to) break;
    wanted = ranges;
    excerpt = await anchoredExcerpt(call, source, lead, wanted, false);
  }
  return excerpt;
}

function edgesOf(range: LineRange, lines: number): LineRange[] {
  if (lineCount(range) <= 2 * lines) return [range];
  return [
    { from: range.from, to: range.from + lines - 1 },
    { from: range.to - lines + 1, to: range.to },
  ];
}
