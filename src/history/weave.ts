import { partitionPoint } from '../base/collections';
import { type Hunk, lineCount } from '../text/hunks';
import type { Lines } from '../text/lines';
import type { LineRange } from '../text/ranges';
import { detach } from '../text/strings';

/** Something that comes and goes. `[2, 5]` came in version 2 and went in version 5. */
export interface Timed {
  flips: number[];
}

/** Neighbouring lines that have always come and gone together. Each ends in one LF. */
export interface Run extends Timed {
  text: string;
  count: number;
}

/** What one version did at one place. */
export interface Replacement {
  removed: Run[];
  added: Run[];
}

/** How far an insertion or a deletion is moved along equal lines. */
const LONGEST_SLIDE = 100;

export function isPresent({ flips }: Timed, version = Infinity): boolean {
  return partitionPoint(flips.length, (index) => flips[index] <= version) % 2 === 1;
}

/** `version` is the newest. */
export function setPresent(item: Timed, version: number, present: boolean): void {
  if (isPresent(item) === present) return;
  if (item.flips.at(-1) === version) item.flips.pop();
  else item.flips.push(version);
}

export function textOf(runs: readonly Run[]): string {
  return runs.map(({ text }) => text).join('');
}

/**
 * Every line that a file has had, in one order, as in SCCS. A removed line keeps its place, so any version can be read
 * back, and a line can be followed from one to another with no search for its text.
 *
 *     a   [0]      version 0: a b d
 *     b   [0, 1]   version 1: a c d
 *     c   [1]
 *     d   [0]
 */
export class Weave {
  constructor(public runs: Run[] = []) {}

  copy(): Weave {
    return new Weave(this.runs.map((run) => ({ ...run, flips: [...run.flips] })));
  }

  text(version = Infinity): string {
    return textOf(this.runs.filter((run) => isPresent(run, version)));
  }

  /** The lines that differ between two versions. */
  hunks(older: number, newer = Infinity): Hunk[] {
    const hunks: Hunk[] = [];
    let [before, after] = [0, 0];
    for (const run of this.runs) {
      const [was, is] = [isPresent(run, older), isPresent(run, newer)];
      const last = hunks.at(-1);
      if (was !== is && (last?.before.to !== before || last.after.to !== after))
        hunks.push({ before: { from: before + 1, to: before }, after: { from: after + 1, to: after } });
      if (was) before += run.count;
      if (is) after += run.count;
      if (was !== is) [hunks[hunks.length - 1].before.to, hunks[hunks.length - 1].after.to] = [before, after];
    }
    return hunks;
  }

  replacements(version: number): Replacement[] {
    const found: Replacement[] = [];
    let open: Replacement | undefined;
    for (const run of this.runs) {
      const [was, is] = [isPresent(run, version - 1), isPresent(run, version)];
      if (was && (is || open?.added.length)) open = undefined;
      if (was === is) continue;
      if (!open) found.push((open = { removed: [], added: [] }));
      (is ? open.added : open.removed).push(run);
    }
    return found;
  }

  /** The line at which each run starts in a version, or would start. */
  firstLines(version = Infinity): Map<Run, number> {
    const firstLines = new Map<Run, number>();
    let line = 1;
    for (const run of this.runs) {
      firstLines.set(run, line);
      if (isPresent(run, version)) line += run.count;
    }
    return firstLines;
  }

  /**
   * Adds the version in which `hunks` turned the latest text into `next`.
   * @param revives whether text that is typed where it once stood counts as the same lines
   */
  apply(version: number, hunks: readonly Hunk[], next: Lines, revives: boolean): void {
    this.cut(hunks.flatMap(({ before }) => [before.from, before.to + 1]));
    const { runs } = this;
    const woven: Run[] = [];
    let [index, line] = [0, 1];
    const passUpTo = (end: number, removes: boolean): void => {
      while (line < end) {
        const run = runs[index++];
        woven.push(run);
        if (!isPresent(run)) continue;
        line += run.count;
        if (removes) run.flips.push(version);
      }
    };
    for (const { before, after } of hunks) {
      passUpTo(before.from, false);
      const gap = woven.length;
      passUpTo(before.to + 1, true);
      if (lineCount(after) === 0) continue;

      const text = next.text.slice(next.start(after.from), next.start(after.to + 1));
      let end = index;
      while (revives && end < runs.length && !isPresent(runs[end])) end++;
      const former = revives && [...woven.slice(gap), ...runs.slice(index, end)].findLast((run) => run.text === text);
      if (!former) {
        woven.push({ text: version === 0 ? text : detach(text), count: lineCount(after), flips: [version] });
        continue;
      }
      while (!woven.includes(former, gap)) woven.push(runs[index++]);
      setPresent(former, version, true);
    }
    this.runs = woven.concat(runs.slice(index));
  }

  /** The runs that hold exactly these lines of the latest text. */
  runsAt({ from, to }: LineRange): Run[] {
    this.cut([from, to + 1]);
    return [...this.firstLines()].flatMap(([run, line]) => (isPresent(run) && line >= from && line <= to ? run : []));
  }

  /**
   * Among equal lines a diff cannot know where an insertion or a deletion began: a method added before another may seem
   * to start after that one's blank line. This moves each to where it cuts through the fewest runs that `isWhole`.
   */
  aligned(hunks: readonly Hunk[], latest: Lines, next: Lines, isWhole: (run: Run) => boolean): Hunk[] {
    const starts = [...this.firstLines()].filter(([run]) => isPresent(run));
    const cutsAt = (line: number): number => {
      const [run, first] = starts[partitionPoint(starts.length, (index) => starts[index][1] < line) - 1] ?? [];
      if (run === undefined || line >= first + run.count || !isWhole(run)) return 0;
      // If it must cut, then where the same line lies above as lies above the run: between two of its methods, say.
      return first > 1 && latest.line(first - 1) === latest.line(line - 1) ? 1 : 2;
    };
    const cost = ({ before }: Hunk): number => cutsAt(before.from) + cutsAt(before.to + 1);
    const aligned: Hunk[] = [];
    hunks.forEach((hunk, index) => {
      let best = hunk;
      const [lines, side] = lineCount(hunk.before) === 0 ? [next, 'after' as const] : [latest, 'before' as const];
      const isOneSided = lineCount(hunk.before) === 0 || lineCount(hunk.after) === 0;
      const [floor, ceiling] = [aligned.at(-1)?.before.to ?? 0, hunks[index + 1]?.before.from ?? latest.count + 1];
      for (const step of isOneSided && cost(hunk) > 0 ? [-1, 1] : []) {
        for (let moved = hunk, distance = 0; distance < LONGEST_SLIDE; distance++) {
          const { from, to } = moved[side];
          moved = { before: shifted(moved.before, step), after: shifted(moved.after, step) };
          if (moved.before.from <= floor || moved.before.to >= ceiling) break;
          if (step < 0 ? lines.line(from - 1) !== lines.line(to) : lines.line(from) !== lines.line(to + 1)) break;
          if (cost(moved) < cost(best)) best = moved;
        }
      }
      aligned.push(best);
    });
    return aligned;
  }

  /**
   * Reads one of a version's insertions or deletions as a line higher or lower, if it gains one blank line and gives up
   * another. No version's text changes. Tells whether it could.
   */
  slide(version: number, index: number, step: -1 | 1): boolean {
    const { removed, added } = this.replacements(version)[index];
    if (removed.length > 0 && added.length > 0) return false;
    const own = step > 0 ? [...removed, ...added] : [...removed, ...added].reverse();
    const isInsertion = added.length > 0;
    // The two lines swap their past or their future, so no other line of that time may lie between them.
    const isInTheWay = (run: Run): boolean =>
      isInsertion ? run.flips[0] < version : isPresent(run) || (run.flips.at(-1) as number) > version;
    let at = this.runs.indexOf(own[0]);
    while (this.runs[at] && (own.includes(this.runs[at]) || !isInTheWay(this.runs[at]))) at += step;
    const next = this.runs[at];
    if (!next || !isPresent(next, version - 1) || !isPresent(next, version)) return false;

    const [given, gained] = [own[0], next].map((run) => this.edgeLine(run, step));
    if (given.text !== gained.text || given.text.trim() !== '') return false;
    const isSwapped = (flip: number): boolean => (isInsertion ? flip <= version : flip >= version);
    const mixed = (keeper: Run, giver: Run): number[] =>
      [...keeper.flips.filter((flip) => !isSwapped(flip)), ...giver.flips.filter(isSwapped)].sort((a, b) => a - b);
    [given.flips, gained.flips] = [mixed(given, gained), mixed(gained, given)];
    return true;
  }

  /** Forgets all versions but `kept`, which rise and end with the latest. */
  keepOnly(kept: readonly number[]): void {
    const merged: Run[] = [];
    for (const run of this.runs) {
      const flips = flipsAmong(run, kept);
      const last = merged.at(-1);
      if (flips.length === 0) continue;
      if (last?.flips.join() !== flips.join()) merged.push({ ...run, flips });
      else [last.text, last.count] = [last.text + run.text, last.count + run.count];
    }
    this.runs = merged;
  }

  /** A run's first line, or for a negative `step` its last, as a run of its own. */
  private edgeLine(run: Run, step: number): Run {
    if (run.count === 1) return run;
    const offset = 1 + (step > 0 ? run.text.indexOf('\n') : run.text.lastIndexOf('\n', run.text.length - 2));
    const [head, tail] = [run.text.slice(0, offset), run.text.slice(offset)];
    const line = { text: step > 0 ? head : tail, count: 1, flips: [...run.flips] };
    [run.text, run.count] = [step > 0 ? tail : head, run.count - 1];
    this.runs.splice(this.runs.indexOf(run) + (step > 0 ? 0 : 1), 0, line);
    return line;
  }

  /** Splits runs so that one starts at each of these lines of the latest text, which never fall. */
  private cut(lines: readonly number[]): void {
    const pieces: Run[] = [];
    let [index, line] = [0, 1];
    for (const run of this.runs) {
      const end = line + (isPresent(run) ? run.count : 0);
      for (; lines[index] < end; index++) {
        const count = lines[index] - line;
        if (count <= 0) continue;
        let offset = 0;
        for (let passed = 0; passed < count; passed++) offset = run.text.indexOf('\n', offset) + 1;
        pieces.push({ text: run.text.slice(0, offset), count, flips: [...run.flips] });
        [run.text, run.count, line] = [run.text.slice(offset), run.count - count, line + count];
      }
      pieces.push(run);
      line = end;
    }
    this.runs = pieces;
  }
}

/** The flips as they look when only `kept` versions exist. */
export function flipsAmong({ flips }: Timed, kept: readonly number[]): number[] {
  const seen: number[] = [];
  for (const flip of flips) {
    const version = kept[partitionPoint(kept.length, (index) => kept[index] < flip)];
    if (seen.at(-1) === version) seen.pop();
    else seen.push(version);
  }
  return seen;
}

function shifted({ from, to }: LineRange, by: number): LineRange {
  return { from: from + by, to: to + by };
}
