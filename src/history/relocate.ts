import type { Lines } from '../text/lines';
import type { LineRange } from '../text/ranges';
import { originalRemains } from './duplicates';
import { type Candidate, type Echo, Echoes, type Trace, tracesOf } from './line-matches';

/** This many matching lines on each side are a whole passage. */
const PASSAGE = 3;
/** So many old neighbours on each side must agree on where a target is. */
const WITNESSES = 3;
/** With this many matching lines on each side, a copy is taken to be where it always was. */
const SETTLED = 30;

/**
 * Finds where lines of an old text stand in a new one. A diff is not enough: it picks one of several alignments without
 * saying that there were others. This answers only when one reading is left. docs/editing.md gives the rules in words.
 */
export class CarryOver {
  private readonly echoes: Echoes;

  constructor(
    private readonly before: Lines,
    private readonly after: Lines,
  ) {
    this.echoes = new Echoes(before, after);
  }

  /**
   * The target's new range, if every line of it is unchanged and its place is beyond doubt.
   * @param isSymbol whether the lines are known to be a whole symbol
   */
  locate(target: LineRange, isSymbol = false): LineRange | undefined {
    const twins = this.echoes.twins(target);
    const [best, ...rivals] = this.echoes.copies(target, twins).sort(mostContextFirst);
    if (!best) return undefined;
    const copy = { ...best, target, found: { from: best.at, to: best.at + target.to - target.from } };
    const isAlone = twins.length === 0 && rivals.length === 0;
    const isSure =
      this.isPassage(copy, target) && this.hasEnoughContext(copy)
        ? this.passageIsSure(copy, rivals)
        : isAlone && this.loneCopyIsSure(copy, isSymbol || isBlock(this.before, target));
    return isSure && !this.echoes.isExhausted ? copy.found : undefined;
  }

  /** How much of the copy's passage, as far as it matches, the text now has to spare. */
  private surplusOf({ above, below, target }: Candidate): number {
    const from = Math.max(1, target.from - Math.min(PASSAGE, above));
    const to = Math.min(this.before.count, target.to + Math.min(PASSAGE, below));
    return this.echoes.surplus.shareOf({ from, to });
  }

  private isPassage({ above, below }: Echo, { from, to }: LineRange): boolean {
    return above >= Math.min(PASSAGE, from - 1) && below >= Math.min(PASSAGE, this.before.count - to);
  }

  /** Near an edge of the file one side of a passage is short. Then the edge must match, or the other side make up for it. */
  private hasEnoughContext({ above, below, target }: Candidate): boolean {
    const [linesAbove, linesBelow] = [target.from - 1, this.before.count - target.to];
    const matchesEdge = above > linesAbove || below > linesBelow;
    return matchesEdge || above + below >= Math.min(2 * PASSAGE, linesAbove + linesBelow);
  }

  /** Here the edges of the file must match too. */
  private settledSides({ above, below, target }: Candidate): number {
    const isSettledAbove = above >= Math.min(SETTLED, target.from);
    const isSettledBelow = below >= Math.min(SETTLED, this.before.count + 1 - target.to);
    return Number(isSettledAbove) + Number(isSettledBelow);
  }

  private passageIsSure(copy: Candidate, rivals: Echo[]): boolean {
    const settledSides = this.settledSides(copy);
    const isPassage = (other: Echo): boolean => this.isPassage(other, copy.target);
    const outreaches = (other: Echo): boolean => other.above > copy.above || other.below > copy.below;
    // A copy with less context is an excerpt of this one, unless this one is short enough to be a duplicate itself.
    const isExcerpt = (rival: Echo): boolean => settledSides === 2 && !isPassage(rival) && !outreaches(rival);
    if (!rivals.every(isExcerpt)) return false;
    // If a twin fits better on one side, the copy may be the seam that a deletion left between the two.
    if (this.echoes.sources(copy.found).some((twin) => isPassage(twin) && outreaches(twin))) return false;
    const surplus = this.surplusOf(copy);
    if (surplus === 1 && settledSides === 0) return false;
    return !originalRemains(this.echoes, copy, surplus);
  }

  /** For a target that is unique in both texts, but whose surroundings changed. */
  private loneCopyIsSure(copy: Candidate, isWhole: boolean): boolean {
    const { target, found } = copy;
    if (this.surplusOf(copy) === 1 || (!isWhole && this.hasLooseEdge(copy))) return false;
    // An edge line such as `}` may be a look-alike, with the real one a few lines off. A whole block ends where it
    // ends, so there only a second head raises doubt.
    const telling = isWhole ? [this.headOf(target)] : [target.from, target.to, ...this.uniqueContext(copy)];
    if (telling.some((line) => tracesOf(this.echoes, copy, line).length > 0)) return false;
    const [above, below] = [this.neighbours(copy, target.from, -1), this.neighbours(copy, target.to, 1)];
    const isInPlace =
      above.every(({ line, shift }) => line + shift < found.from) &&
      below.every(({ line, shift }) => line + shift > found.to);
    return isInPlace || (isWhole && this.closedUp(target, above.at(0), below.at(0)));
  }

  /** Whether an end of the target is a line that has twins, with no matching neighbour to hold it. */
  private hasLooseEdge({ target, above, below }: Candidate): boolean {
    return (above === 0 && this.echoes.countOf(target.from) > 1) || (below === 0 && this.echoes.countOf(target.to) > 1);
  }

  /** The matching lines next to the copy that had no twin. If one has now, the copy may be part of a duplicate. */
  private uniqueContext({ target, above, below }: Candidate): number[] {
    const matching = [...(above > 0 ? [target.from - 1] : []), ...(below > 0 ? [target.to + 1] : [])];
    return matching.filter((line) => this.echoes.countOf(line) === 1);
  }

  /** The first of the lines that has no twin. */
  private headOf({ from, to }: LineRange): number {
    for (let line = from; line <= to; line++) if (this.echoes.countOf(line) === 1) return line;
    return from;
  }

  /** The nearest old lines beyond an edge of the target that can be recognised away from the copy. */
  private neighbours(copy: Candidate, edge: number, step: number): Trace[] {
    let traces: Trace[] = [];
    for (let line = edge + step; line >= 0 && line <= this.before.count + 1; line += step) {
      traces = traces.concat(tracesOf(this.echoes, copy, line));
      if (traces.length >= WITNESSES || this.echoes.isExhausted) break;
    }
    return traces;
  }

  /** Whether only blank lines are left between the target's old neighbours: then it moved, and left no changed self. */
  private closedUp(target: LineRange, above?: Trace, below?: Trace): boolean {
    if (!above || !below || above.line + above.shift >= below.line + below.shift) return false;
    const from = Math.min(above.to + 1, target.from) + above.shift;
    const to = Math.max(below.from - 1, target.to) + below.shift;
    return this.after.list(from, to).every((line) => line.trim() === '');
  }
}

function mostContextFirst(a: Echo, b: Echo): number {
  return b.above + b.below - (a.above + a.below);
}

const CLOSER = /^\s*[)\]}]/;

/** Whether the lines are, by their indentation, a head with all of its body. */
export function isBlock(lines: Lines, { from, to }: LineRange): boolean {
  const depthOf = (line: string): number => line.search(/\S/);
  // One blank line is like any other, so it marks no edge.
  if (depthOf(lines.line(from)) < 0 || depthOf(lines.line(to)) < 0) return false;
  const [head, ...body] = lines.list(from, to).filter((line) => depthOf(line) >= 0);
  if (CLOSER.test(head)) return false;
  const depth = depthOf(head);
  if (body.some((line) => depthOf(line) < depth) || !body.some((line) => depthOf(line) > depth)) return false;

  let next = to + 1;
  while (next <= lines.count && depthOf(lines.line(next)) < 0) next++;
  const following = next <= lines.count ? lines.line(next) : '';
  return depthOf(following) < depth || (depthOf(following) === depth && !CLOSER.test(following));
}
