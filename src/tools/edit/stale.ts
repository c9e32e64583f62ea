import { KeyholeError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { lineCount } from '../../core/text/hunks';
import { clampRanges, type LineRange, mergeRanges } from '../../core/text/ranges';
import type { Row } from '../../core/text/rows';
import type { Snapshot } from '../../core/text/snapshot';
import { fitRows, pickedBudget } from '../shared/budget';
import { afterPage } from '../shared/continuation';
import { stack, toRanges } from '../shared/layout';
import { readRanges } from '../shared/read-ranges';
import type { Call } from '../tool';
import type { Place } from './locator';

const CONTEXT = 3;
const WIDTH = 400;
const EDGE_LINES = 8;
const LISTED_DOUBTS = 5;

/** Carries fresh anchors for every target of the call, so that the very next call can be the edit. */
export async function staleError(call: Call, current: Snapshot, places: Place[]): Promise<KeyholeError> {
  const total = current.totalLines;
  const around = ({ from, to }: LineRange): LineRange => ({ from: Math.min(from, total) - CONTEXT, to: to + CONTEXT });
  const targets = places.flatMap(({ range }) => range ?? []);
  const tidy = (ranges: LineRange[]): LineRange[] => mergeRanges(clampRanges(ranges, total));
  const wanted = tidy(targets.map(around));
  const doubts = [...new Set(places.flatMap(({ doubt }) => doubt ?? []))].slice(0, LISTED_DOUBTS);
  const advice = wanted.length > 0 ? 'Check these lines, then edit with this rev and these anchors:' : 'Read it again.';

  const budget = pickedBudget(call);
  const attempt = async (ranges: LineRange[]): Promise<{ rows: Row[]; message: string; isWhole: boolean }> => {
    const render = (rows: Row[]): string => {
      const rest = afterPage(
        ranges,
        rows.map((row) => ({ ...row, rest: 0 })),
      );
      return stack(
        `${doubts.join(' ')} Nothing was written. The file is now rev ${current.rev}. ${advice}`,
        ...toRanges(rows).flatMap(({ content }, index) => (index > 0 ? ['…', content] : content)),
        (rest || ranges !== wanted) && '[Not all lines fit. The rest: keyhole_read_lines with gutter "anchors".]',
      );
    };
    const all = await readRanges(current, ranges, {
      gutter: 'anchors',
      width: WIDTH,
      offset: 0,
      maxLength: LIMITS.pageBytes,
    });
    const rows = await fitRows(all, render, budget, call);
    return { rows, message: render(rows), isWhole: rows.at(-1)?.line === ranges.at(-1)?.to };
  };

  let shown = await attempt(wanted);
  // An edit needs the anchors at both ends of its lines more than those between.
  if (!shown.isWhole) shown = await attempt(tidy(targets.map(around).flatMap((range) => edgesOf(range, EDGE_LINES))));
  if (!shown.isWhole) shown = await attempt(tidy(targets.flatMap((range) => edgesOf(range, 1))));
  return new KeyholeError('stale', shown.message, { rev: current.rev, affected_ranges: toRanges(shown.rows) });
}

function edgesOf(range: LineRange, lines: number): LineRange[] {
  if (lineCount(range) <= 2 * lines) return [range];
  return [
    { from: range.from, to: range.from + lines - 1 },
    { from: range.to - lines + 1, to: range.to },
  ];
}
