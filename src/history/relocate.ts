import type { Lines } from '../text/lines';
import type { LineRange } from '../text/ranges';
import { originalRemains } from './duplicates';
import { type Candidate, LineMatcher, type Match, matchedRange, type MatchedRun, runsElsewhere } from './line-matches';

/** This many matching lines on each side are a full context. */
const CONTEXT = 3;
/** So many old neighbours on each side must agree on where a target is. */
const NEIGHBOURS = 3;
/** With this many matching lines on each side, a copy is taken to be where it always was. */
const LONG_CONTEXT = 30;

/**
 * Finds where lines of an old text stand in a new one. A diff picks one of several alignments in silence; this answers
 * only when one is left. A twin is another place with the same lines. In the examples, T is the target.
 * docs/retry.md gives the rules in words.
 */
export class CarryOver {
  private readonly matcher: LineMatcher;

  constructor(
    private readonly before: Lines,
    private readonly after: Lines,
  ) {
    this.matcher = new LineMatcher(before, after);
  }

  /**
   * The target's new range, if every line of it is unchanged and its place is beyond doubt.
   * @param isSymbol whether the lines are known to be a whole symbol
   */
  locate(target: LineRange, isSymbol = false): LineRange | undefined {
    const twins = this.matcher.twins(target);
    const [best, ...rivals] = this.matcher.copies(target, twins).sort(mostContextFirst);
    if (!best) return undefined;
    const copy = { ...best, target, found: { from: best.at, to: best.at + target.to - target.from } };
    const isAlone = twins.length === 0 && rivals.length === 0;
    const isSure =
      this.hasContext(copy, target) && this.hasEnoughContext(copy)
        ? this.isSureByContext(copy, rivals, twins.length > 0)
        : isAlone && this.isSureByText(copy, isSymbol || isBlock(this.before, target));
    return isSure && !this.matcher.isExhausted ? copy.found : undefined;
  }

  /** The share of the target and its matching context that the text now has more of. */
  private addedShareOf({ above, below, target }: Candidate): number {
    const from = Math.max(1, target.from - Math.min(CONTEXT, above));
    const to = Math.min(this.before.count, target.to + Math.min(CONTEXT, below));
    return this.matcher.addedShareOf({ from, to });
  }

  private hasContext({ above, below }: Match, { from, to }: LineRange): boolean {
    return above >= Math.min(CONTEXT, from - 1) && below >= Math.min(CONTEXT, this.before.count - to);
  }

  /** Near an edge of the file one side is short. Then the edge must match, or the other side make up for it. */
  private hasEnoughContext({ above, below, target }: Candidate): boolean {
    const [linesAbove, linesBelow] = [target.from - 1, this.before.count - target.to];
    const matchesEdge = above > linesAbove || below > linesBelow;
    return matchesEdge || above + below >= Math.min(2 * CONTEXT, linesAbove + linesBelow);
  }

  /** How many sides match for long, or up to the file's edge. */
  private longSides({ above, below, target }: Candidate): number {
    const isLongAbove = above >= Math.min(LONG_CONTEXT, target.from);
    const isLongBelow = below >= Math.min(LONG_CONTEXT, this.before.count + 1 - target.to);
    return Number(isLongAbove) + Number(isLongBelow);
  }

  /** For a target whose context tells it from its twins. Its rivals are the other copies that have appeared. */
  private isSureByContext(copy: Candidate, rivals: Match[], hasTwins: boolean): boolean {
    const longSides = this.longSides(copy);
    // A copy mostly follows its original, so where similar code has appeared above, the target may be the copy.
    const isFirst = copy.above >= Math.min(LONG_CONTEXT, copy.target.from);
    const isInOrder = isFirst && this.orderOf(copy, matchedRange(copy)) === 'kept';
    const hasContext = (other: Match): boolean => this.hasContext(other, copy.target);
    const outreaches = (other: Match): boolean => other.above > copy.above || other.below > copy.below;
    // A rival with less context was pasted from this copy, unless this one could be the paste.
    const isPaste = (rival: Match): boolean =>
      !hasContext(rival) &&
      !outreaches(rival) &&
      (longSides === 2 || (isInOrder && rival.above + rival.below < CONTEXT));
    if (!rivals.every(isPaste) || this.isSplit(copy)) return false;
    // In `a T b p a T b q` → `a T b q`, either T may be the one that was deleted.
    if (this.matcher.sources(copy.found).some((twin) => hasContext(twin) && outreaches(twin))) return false;

    // In `a T b` → `a T b a U b`, a similar test was appended: T is still unique, and where it was.
    const isUnique =
      !hasTwins && rivals.length === 0 && runsElsewhere(this.matcher, copy, this.firstUnique(copy.target)).length === 0;
    if (isUnique && isInOrder && !this.hasBackup(copy)) return true;
    const addedShare = this.addedShareOf(copy);
    return (addedShare < 1 || longSides > 0) && !originalRemains(this.matcher, copy, addedShare);
  }

  /** For a target that is unique in both texts, but whose surroundings changed. */
  private isSureByText(copy: Candidate, isWhole: boolean): boolean {
    const { target } = copy;
    if (this.addedShareOf(copy) === 1 || (!isWhole && (this.hasLooseEdge(copy) || this.hasNoNeighbour(copy))))
      return false;
    // An edge line such as `}` may be a look-alike, with the real one a few lines off. A whole block ends where it
    // ends, so there only a second head raises doubt.
    const keyLines = isWhole ? [this.firstUnique(target)] : [target.from, target.to, ...this.uniqueContext(copy)];
    if (keyLines.some((line) => runsElsewhere(this.matcher, copy, line).length > 0)) return false;
    const order = this.orderOf(copy, target);
    return order === 'kept' || (isWhole && order === 'moved');
  }

  /**
   * How the copy of `range` lies to its old neighbours. In `a T b c` → `a b c T` it moved. In `a T b c` → `a X b c T`
   * it may be a duplicate, and X its changed original.
   */
  private orderOf(copy: Candidate, range: LineRange): 'kept' | 'moved' | 'unknown' {
    const [above, below] = [this.neighbours(copy, range.from, -1), this.neighbours(copy, range.to, 1)];
    const isBetween =
      above.every(({ line, shift }) => line + shift < copy.found.from) &&
      below.every(({ line, shift }) => line + shift > copy.found.to);
    if (isBetween) return 'kept';
    return this.closedUp(range, above.at(0), below.at(0)) ? 'moved' : 'unknown';
  }

  /** In `p S T` → `p S x S T`, the range `S T` stands whole, but the first S is the one that follows `p`. */
  private isSplit(copy: Candidate): boolean {
    const { from, to } = copy.target;
    const matched = matchedRange(copy);
    return (
      from < to &&
      (runsElsewhere(this.matcher, copy, from).some((run) => run.from < matched.from) ||
        runsElsewhere(this.matcher, copy, to).some((run) => run.to > matched.to))
    );
  }

  /** Whether a long run of the lines beside the target stands twice, as in a file that was pasted after itself. */
  private hasBackup(copy: Candidate): boolean {
    const { from, to } = copy.target;
    return (
      runsElsewhere(this.matcher, copy, from - 1).some((run) => from - run.from >= LONG_CONTEXT) ||
      runsElsewhere(this.matcher, copy, to + 1).some((run) => run.to - to >= LONG_CONTEXT)
    );
  }

  /** Whether nothing near the target is left. Then an equal line, such as `if (err) {`, may be new code. */
  private hasNoNeighbour(copy: Candidate): boolean {
    if (copy.above + copy.below > 0) return false;
    const { target, found } = copy;
    const isNear = ({ line, shift }: MatchedRun): boolean =>
      Math.max(target.from - line, line - target.to, found.from - line - shift, line + shift - found.to) <= CONTEXT;
    return ![...this.neighbours(copy, target.from, -1), ...this.neighbours(copy, target.to, 1)].some(isNear);
  }

  /** Whether an end of the target is a line that has twins, with no matching neighbour to hold it. */
  private hasLooseEdge({ target, above, below }: Candidate): boolean {
    return (!above && this.matcher.countOf(target.from) > 1) || (!below && this.matcher.countOf(target.to) > 1);
  }

  /** The matching lines next to the copy that had no twin. If one has now, the copy may be part of a duplicate. */
  private uniqueContext({ target, above, below }: Candidate): number[] {
    const matching = [...(above > 0 ? [target.from - 1] : []), ...(below > 0 ? [target.to + 1] : [])];
    return matching.filter((line) => this.matcher.countOf(line) === 1);
  }

  private firstUnique({ from, to }: LineRange): number {
    for (let line = from; line <= to; line++) if (this.matcher.countOf(line) === 1) return line;
    return from;
  }

  /** The nearest old lines beyond an edge of the target that can be recognised away from the copy. */
  private neighbours(copy: Candidate, edge: number, step: number): MatchedRun[] {
    let runs: MatchedRun[] = [];
    for (let line = edge + step; line >= 0 && line <= this.before.count + 1; line += step) {
      runs = runs.concat(runsElsewhere(this.matcher, copy, line));
      if (runs.length >= NEIGHBOURS || this.matcher.isExhausted) break;
    }
    return runs;
  }

  /** Whether only blank lines are left between the target's old neighbours: it moved, as in `a T b` → `a b T`. */
  private closedUp(target: LineRange, above?: MatchedRun, below?: MatchedRun): boolean {
    if (!above || !below || above.line + above.shift >= below.line + below.shift) return false;
    const from = Math.min(above.to + 1, target.from) + above.shift;
    const to = Math.max(below.from - 1, target.to) + below.shift;
    return this.after.list(from, to).every((line) => line.trim() === '');
  }
}

function mostContextFirst(a: Match, b: Match): number {
  return b.above + b.below - (a.above + a.below);
}

const CLOSER = /^\s*[)\]}]/;

/** Whether the lines are, by their indentation, a head with all of its body. */
function isBlock(lines: Lines, { from, to }: LineRange): boolean {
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
