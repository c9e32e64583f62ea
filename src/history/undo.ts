import { lineCount } from '../text/hunks';
import { Lines } from '../text/lines';
import type { LineRange } from '../text/ranges';
import { Timeline } from './timeline';
import { isPresent, type Replacement, type Run, setPresent, textOf, type Weave } from './weave';

/**
 * What has become of a replacement. It is `crossed` if a later change reaches across it or into it without harm, and
 * `changed` if taking it out would lose or strand that change.
 */
type Standing = 'intact' | 'undone' | 'crossed' | 'changed';

const BEST_FIRST: Standing[] = ['intact', 'undone', 'crossed', 'changed'];
const WORD = /[\p{L}\p{N}]/u;
/** Each try costs a pass over the weave. */
const MOST_SLIDES = 50;

/** Takes edits out of a weave, all in one new version. An edit is named by the version that it made. */
export class Undo {
  private readonly replacementsByRun = new Map<number, Map<Run, Replacement>>();

  constructor(
    private readonly weave: Weave,
    private readonly version: number,
    private readonly isReverted: (edit: number) => boolean,
  ) {}

  /** Whether nothing is left of an edit, in its place or elsewhere in the file. */
  isUndone(edit: number): boolean {
    const standings = this.standings(edit);
    return standings.every((standing) => standing === 'undone') && this.moves(edit, standings).size === 0;
  }

  /**
   * Takes an edit out, unless its lines have changed since: then it gives the line of the first such change.
   * @param force whether to take such changes out too
   */
  takeOut(edit: number, force: boolean): number | undefined {
    const standings = this.bestStandings(edit);
    const moves = this.moves(edit, standings);
    const conflict = standings.findIndex((standing, index) => standing === 'changed' && !moves.has(index));
    if (conflict >= 0 && !force) {
      const { added, removed } = this.weave.replacements(edit)[conflict];
      return this.weave
        .firstLines(this.version - 1)
        .get(added.find((run) => !isPresent(run)) ?? added[0] ?? removed[0]);
    }

    // Finding moved lines cuts runs, so the replacements are listed after it.
    const moved = new Map([...moves].map(([index, range]) => [index, this.placeAt(range)]));
    if (moved.size > 0) this.replacementsByRun.clear();
    this.weave.replacements(edit).forEach((replacement, index) => {
      const place = moved.get(index);
      if (place) Object.assign(place.removed[0], joined(replacement.removed));
      if (place || standings[index] !== 'undone') this.restore(place ?? replacement);
    });
    if (moved.size > 0) this.weave.runs = this.weave.runs.filter(({ count }) => count > 0);
    return undefined;
  }

  private restore({ removed, added }: Replacement): void {
    for (const run of added) {
      const successor = this.replacerOf(run, removed);
      if (successor) this.restore(successor);
    }
    for (const run of added) setPresent(run, this.version, false);
    for (const run of this.restorable(removed)) setPresent(run, this.version, true);
  }

  /**
   * A method was added with the blank line below it, and its neighbour was then deleted with the same blank line. It
   * could as well have been added with the one above, and then it is intact. This slides such edits out of the way.
   */
  private bestStandings(edit: number): Standing[] {
    let standings = this.standings(edit);
    let slides = 0;
    for (let index = 0; index < standings.length && slides < MOST_SLIDES; index++) {
      for (const step of [-1, 1] as const) {
        if (standings[index] === 'intact' || standings[index] === 'undone') break;
        const trial = this.weave.copy();
        while (slides++ < MOST_SLIDES && trial.slide(edit, index, step)) {
          const tried = new Undo(trial, this.version, this.isReverted).standings(edit);
          if (tried.length !== standings.length) break;
          if (BEST_FIRST.indexOf(tried[index]) >= BEST_FIRST.indexOf(standings[index])) continue;
          [standings, this.weave.runs] = [tried, trial.copy().runs];
          this.replacementsByRun.clear();
        }
      }
    }
    return standings;
  }

  private standings(edit: number): Standing[] {
    const { runs } = this.weave;
    const indexes = new Map(runs.map((run, index) => [run, index]));
    const indexOf = (run: Run | undefined): number => indexes.get(run as Run) as number;
    const neighbour = (run: Run | undefined, step: number): number => {
      let index = indexOf(run) + step;
      while (runs[index] && !isPresent(runs[index], edit)) index += step;
      return index;
    };
    return this.weave.replacements(edit).map(({ removed, added }) => {
      const old = this.restorable(removed);
      const isGone = (run: Run): boolean => !isPresent(run) && !this.replacerOf(run, removed);
      if (added.every(isGone) && old.every((run) => isPresent(run))) return 'undone';
      const altered = [...added.filter((run) => !isPresent(run)), ...old.filter((run) => isPresent(run))];
      const isTidied = (run: Run): boolean => run.text.trim() === '' && !this.replacerOf(run, removed);
      if (!altered.every(isTidied)) return 'changed';

      const own = new Set([...removed, ...added]);
      const [above, below] = [neighbour(removed[0] ?? added[0], -1), neighbour(added.at(-1) ?? removed.at(-1), 1)];
      const others = (from: number, to: number): Run[] =>
        runs.slice(Math.max(0, from), to).filter((run) => isPresent(run) && !own.has(run));
      const among = added.length > 0 ? others(indexOf(added[0]), indexOf(added.at(-1))) : [];
      if (among.length > 0) return standsAlone(among, added, runs[below]) ? 'crossed' : 'changed';
      if (altered.length > 0) return 'crossed';

      const [first, second] = [above, below].map((at) => runs[at] && !isPresent(runs[at]) && runs[at].flips.at(-1));
      if (!first || first !== second || WORD.test(textOf(added))) return 'intact';
      // One change took both neighbours. A lone `}` that it seems to have spared may be any other.
      if (added.length > 0) return 'changed';
      if (others(above, below).length > 0) return 'intact';
      if (this.hasLostHead(edit, above, depthOf(removed))) return 'changed';
      // A blank line at an end of the old text should again face a line like the one that it did.
      const fitsAbove = topDepth(removed[0]) >= 0 || bottomDepth(others(0, above).at(-1)) === bottomDepth(runs[above]);
      const fitsBelow =
        bottomDepth(removed.at(-1)) >= 0 || topDepth(others(below, Infinity)[0]) === topDepth(runs[below]);
      return fitsAbove && fitsBelow ? 'intact' : 'crossed';
    });
  }

  /** Whether the line under which some deleted lines were indented has gone, as a function's does with the function. */
  private hasLostHead(edit: number, above: number, depth: number): boolean {
    const isLess = new RegExp(`^[ \\t]{0,${Math.max(0, depth - 1)}}\\S`, 'm');
    const isHead = (run: Run, index: number): boolean =>
      index <= above && isPresent(run, edit) && isLess.test(run.text);
    const head = depth > 0 ? this.weave.runs.findLast(isHead) : undefined;
    return head !== undefined && head.flips.at(-1) === this.weave.runs[above].flips.at(-1);
  }

  /** A diff sees moved lines as removed and added. The rules of the retry find them again, by replacement number. */
  private moves(edit: number, standings: Standing[]): Map<number, LineRange> {
    const moves = new Map<number, LineRange>();
    if (!standings.includes('changed') && !standings.includes('undone')) return moves;
    const timeline = new Timeline(new Lines(this.weave.text(edit)), new Lines(this.weave.text()));
    const firstLines = this.weave.firstLines(edit);
    this.weave.replacements(edit).forEach(({ removed, added }, index) => {
      if (standings[index] !== 'changed' && (standings[index] !== 'undone' || removed.length > 0)) return;
      const from = firstLines.get(added[0] ?? removed[0]) as number;
      const own = { from, to: from + joined(added).count - 1 };
      const sought = added.length > 0 ? own : { from: Math.max(1, own.to), to: Math.min(timeline.base.count, from) };
      const found = lineCount(sought) > 0 && timeline.exactly(sought);
      if (found) moves.set(index, { from: from + found.from - sought.from, to: own.to + found.from - sought.from });
    });
    return moves;
  }

  /** These lines as a replacement, with an empty run before them for the text that they replaced. */
  private placeAt(range: LineRange): Replacement {
    const added = this.weave.runsAt(range);
    const old: Run = { text: '', count: 0, flips: [] };
    const index = [...this.weave.firstLines().values()].findIndex((line) => line >= range.from);
    this.weave.runs.splice(index < 0 ? this.weave.runs.length : index, 0, old);
    return { removed: [old], added };
  }

  /** What a reverted edit wrote does not come back with the edit that removed it. */
  private restorable(removed: Run[]): Run[] {
    return removed.filter((run) => isPresent(run) || !this.isReverted(run.flips[0]));
  }

  /** The replacement that put other lines in the place of a run, unless they are just its `predecessors` again. */
  private replacerOf(run: Run, predecessors: Run[]): Replacement | undefined {
    const version = run.flips.at(-1) as number;
    if (isPresent(run) || version === this.version) return undefined;
    let byRun = this.replacementsByRun.get(version);
    if (!byRun) {
      byRun = new Map(this.weave.replacements(version).flatMap((one) => one.removed.map((old) => [old, one])));
      this.replacementsByRun.set(version, byRun);
    }
    const replacement = byRun.get(run);
    return replacement?.added.some((added) => !predecessors.includes(added)) ? replacement : undefined;
  }
}

/** Whether lines that were put among an edit's own make sense without them: a method does, a line of its body not. */
function standsAlone(among: Run[], added: Run[], next: Run | undefined): boolean {
  const depth = depthOf(added);
  const lastLine = textOf(added).trimEnd().split('\n').at(-1) as string;
  const isClosed = lastLine.search(/\S/) <= depth && depthOf(next ? [next] : []) <= depth;
  return isClosed && [-1, depth].includes(depthOf(among));
}

/** The indentation of a run's first line, or -1 if that is blank. */
function topDepth(run: Run | undefined): number {
  return run ? run.text.slice(0, run.text.indexOf('\n')).search(/\S/) : -1;
}

function bottomDepth(run: Run | undefined): number {
  return run ? run.text.slice(run.text.lastIndexOf('\n', run.text.length - 2) + 1).search(/\S/) : -1;
}

/** The indentation of the first line that is not blank, or -1. */
function depthOf(runs: Run[]): number {
  return /^[ \t]*(?=\S)/m.exec(textOf(runs))?.[0].length ?? -1;
}

function joined(runs: Run[]): Pick<Run, 'text' | 'count'> {
  return { text: textOf(runs), count: runs.reduce((sum, { count }) => sum + count, 0) };
}
