import { diffArrays } from 'diff';
import type { Lines } from './lines';
import type { LineRange } from './ranges';

/** Old lines that became new lines. An empty side has `to` one below `from`. */
export interface Hunk {
  before: LineRange;
  after: LineRange;
}

/** The diff's cost grows with the square of this. */
const MAX_EDIT_LENGTH = 1000;
const CONTEXT_LINES = 2;

export function lineCount({ from, to }: LineRange): number {
  return to - from + 1;
}

/** The lines that differ within `region`, line endings aside. */
export function changedLines(
  before: Lines,
  after: Lines,
  region: Hunk = { before: { from: 1, to: before.count }, after: { from: 1, to: after.count } },
): Hunk[] {
  const old = { ...region.before };
  const fresh = { ...region.after };
  const bothHaveLines = (): boolean => lineCount(old) > 0 && lineCount(fresh) > 0;
  while (bothHaveLines() && before.line(old.from) === after.line(fresh.from))
    [old.from, fresh.from] = [old.from + 1, fresh.from + 1];
  while (bothHaveLines() && before.line(old.to) === after.line(fresh.to))
    [old.to, fresh.to] = [old.to - 1, fresh.to - 1];
  if (!bothHaveLines()) return lineCount(old) + lineCount(fresh) > 0 ? [{ before: old, after: fresh }] : [];

  const [oldLines, freshLines] = [before.list(old.from, old.to), after.list(fresh.from, fresh.to)];
  const steps =
    diffArrays(oldLines, freshLines, { maxEditLength: MAX_EDIT_LENGTH }) ?? roughSteps(oldLines, freshLines);
  const hunks: Hunk[] = [];
  let [oldLine, freshLine] = [old.from, fresh.from];
  for (const { added, removed, count } of steps) {
    if ((added || removed) && hunks.at(-1)?.before.to !== oldLine - 1) {
      hunks.push({ before: { from: oldLine, to: oldLine - 1 }, after: { from: freshLine, to: freshLine - 1 } });
    }
    if (!added) oldLine += count;
    if (!removed) freshLine += count;
    if (added) hunks[hunks.length - 1].after.to = freshLine - 1;
    if (removed) hunks[hunks.length - 1].before.to = oldLine - 1;
  }
  return hunks;
}

interface Step {
  added?: boolean;
  removed?: boolean;
  count: number;
}

/** For texts too unlike to diff in good time: line against line if they are equally long, else all against all. */
function roughSteps(oldLines: string[], freshLines: string[]): Step[] {
  const swap = (removed: number, added: number): Step[] => [
    { removed: true, count: removed },
    { added: true, count: added },
  ];
  if (oldLines.length !== freshLines.length) return swap(oldLines.length, freshLines.length);
  return oldLines.flatMap((line, index) => (line === freshLines[index] ? [{ count: 1 }] : swap(1, 1)));
}

/** The lines of a unified diff, without file headers. */
export function unifiedDiff(before: Lines, after: Lines, hunks: readonly Hunk[]): string[] {
  const groups: Hunk[][] = [];
  hunks.forEach((hunk, index) => {
    const isNear = index > 0 && hunk.before.from - hunks[index - 1].before.to <= 2 * CONTEXT_LINES + 1;
    if (isNear) groups[groups.length - 1].push(hunk);
    else groups.push([hunk]);
  });
  const marked = (mark: string, lines: Lines, from: number, to: number): string[] =>
    lines.list(from, to).map((line) => mark + line);
  return groups.flatMap((group) => {
    const [first, last] = [group[0], group[group.length - 1]];
    const lead = Math.min(CONTEXT_LINES, first.before.from - 1);
    const trail = Math.min(CONTEXT_LINES, before.count - last.before.to);
    const extent = (side: keyof Hunk): string => {
      const count = last[side].to + trail - (first[side].from - lead) + 1;
      return `${first[side].from - lead - (count === 0 ? 1 : 0)},${count}`;
    };
    return [
      `@@ -${extent('before')} +${extent('after')} @@`,
      ...group.flatMap((hunk, index) => [
        ...marked(
          ' ',
          before,
          index > 0 ? group[index - 1].before.to + 1 : hunk.before.from - lead,
          hunk.before.from - 1,
        ),
        ...marked('-', before, hunk.before.from, hunk.before.to),
        ...marked('+', after, hunk.after.from, hunk.after.to),
      ]),
      ...marked(' ', before, last.before.to + 1, last.before.to + trail),
    ];
  });
}
