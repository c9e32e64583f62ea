import type { Lines } from '../text/lines';
import type { LineRange } from '../text/ranges';

/** How many lines match above and below two places. */
interface Context {
  above: number;
  below: number;
}

interface Copy extends Context {
  at: number;
}

/** Context beyond this adds no certainty, and makes repetitive files slow. */
const FARTHEST = 200;
/** This many matching lines on each side are a whole passage. */
const PASSAGE = 3;
const MOST_COMPARISONS = 1_000_000;

/**
 * Finds where lines of an old text stand in a new one. A diff is not enough: it picks one of several alignments without
 * saying that there were others. This weighs every exact copy of the target against every twin that the target had,
 * and answers only when one reading is left. docs/editing.md gives the rules in words.
 */
export class CarryOver {
  /** Lines as numbers, equal where the text is. Index 0 and the last index stand for the edges of the file. */
  private readonly old: Int32Array;
  private readonly fresh: Int32Array;
  private readonly ids = new Map<string, number>();

  constructor(before: Lines, after: Lines) {
    this.old = this.number(before);
    this.fresh = this.number(after);
  }

  /** The target's new range, if every line of it is unchanged and its place is beyond doubt. */
  locate({ from, to }: LineRange): LineRange | undefined {
    const size = to - from + 1;
    const target = this.old.subarray(from, to + 1);
    const measured = (text: Int32Array): Copy[] =>
      occurrences(text, target).map((at) => ({ at, ...this.context(from, text, at, size) }));
    const twins = measured(this.old).filter(({ at }) => at !== from);
    const frontier = strongest(twins);
    const distinctive = measured(this.fresh).filter((copy) => !frontier.some((twin) => covers(twin, copy)));
    if (distinctive.length * twins.length > MOST_COMPARISONS) return undefined;

    const asTwin = (copy: Copy): Context[] => twins.map((twin) => this.context(twin.at, this.fresh, copy.at, size));
    const [best, ...rivals] = distinctive
      .filter((copy) => !asTwin(copy).some((twin) => covers(twin, copy)))
      .sort((a, b) => total(b) - total(a));
    if (!best) return undefined;

    const inPassage = this.fills(best, from, to, PASSAGE);
    const isSure =
      rivals.every((rival) => inPassage && total(rival) <= 1) &&
      (twins.length === 0 || this.fills(best, from, to, 2)) &&
      !asTwin(best).some((twin) => contests(twin, best, inPassage)) &&
      this.neighboursAgree(best, from, to) &&
      !this.edgeInDoubt(best, from, to);
    return isSure ? { from: best.at, to: best.at + size - 1 } : undefined;
  }

  /** Whether `lines` lines match on each side, or all that the old text has there. */
  private fills({ above, below }: Context, from: number, to: number, lines: number): boolean {
    return above >= Math.min(lines, from) && below >= Math.min(lines, this.old.length - 1 - to);
  }

  /** Checks that the target's old neighbours do not stand, recognisably, somewhere that tells another story. */
  private neighboursAgree(copy: Copy, from: number, to: number): boolean {
    const end = copy.at + to - from;
    const above = this.follow(from - 1, -1, copy.at - 1);
    const below = this.follow(to + 1, 1, end + 1);
    if (above.copied || below.copied) return false;
    const inOrder = (above.at ?? 0) < copy.at && end < (below.at ?? Infinity);
    if (inOrder && (copy.above > 0 || copy.below > 0)) return true;
    if (above.at === undefined || below.at === undefined) return inOrder && this.isBracketed(copy, from, to);
    // Out of order, it moved, if it left no changed self behind. One line alone could as well be a coincidence.
    return inOrder || (below.at === above.at + 1 && to - from + 1 >= PASSAGE);
  }

  /**
   * Where the old lines that run from `origin` in `step`'s direction now start, if some place matches more of them
   * than any other old place does. `copied` is set if they do so both at `here` and elsewhere.
   */
  private follow(origin: number, step: number, here: number): { at?: number; copied: boolean } {
    const runs = (text: Int32Array): { at: number; length: number }[] =>
      occurrences(text, this.old.subarray(origin, origin + 1)).map((at) => ({
        at,
        length: run(this.old, origin, text, at, step),
      }));
    const usual = runs(this.old).reduce((most, { at, length }) => (at === origin ? most : Math.max(most, length)), 0);
    const places = runs(this.fresh)
      .filter(({ length }) => length > usual)
      .sort((a, b) => b.length - a.length || Number(b.at === here) - Number(a.at === here));
    const at = places[0]?.at;
    return { at, copied: at !== here && places.some((place) => place.at === here) };
  }

  /** Whether the nearest lines that are unique in both texts still lie on their own sides of the copy. */
  private isBracketed(copy: Copy, from: number, to: number): boolean {
    const landmark = (origin: number, step: number): number => {
      for (let line = origin, left = FARTHEST; left > 0; line += step, left--) {
        const id = this.old[line];
        const isUnique = (text: Int32Array): boolean => text.includes(id) && text.indexOf(id) === text.lastIndexOf(id);
        if (isUnique(this.old) && isUnique(this.fresh)) return this.fresh.indexOf(id);
      }
      return NaN;
    };
    return landmark(from - 1, -1) < copy.at && copy.at + to - from < landmark(to + 1, 1);
  }

  /** With a changed neighbour, an edge line such as `}` may be a look-alike, and the real one a few lines off. */
  private edgeInDoubt(copy: Copy, from: number, to: number): boolean {
    const end = copy.at + to - from;
    const recurs = (edge: number, origin: number, step: number): boolean => {
      const inPlace = step > 0 ? copy.below : copy.above;
      for (let at = edge + step, left = FARTHEST; left > 0 && at > 0 && at < this.fresh.length; at += step, left--) {
        const elsewhere = run(this.old, origin, this.fresh, at, step) - 1;
        if (inPlace < PASSAGE && elsewhere > inPlace) return true;
      }
      return false;
    };
    return recurs(copy.at, from, -1) || recurs(end, to, 1);
  }

  private context(oldAt: number, text: Int32Array, at: number, size: number): Context {
    return {
      above: run(this.old, oldAt - 1, text, at - 1, -1),
      below: run(this.old, oldAt + size, text, at + size, 1),
    };
  }

  private number(lines: Lines): Int32Array {
    const numbers = new Int32Array(lines.count + 2).fill(-1, 0, 1).fill(-2, -1);
    for (let line = 1; line <= lines.count; line++) {
      const text = lines.line(line);
      let id = this.ids.get(text);
      if (id === undefined) this.ids.set(text, (id = this.ids.size));
      numbers[line] = id;
    }
    return numbers;
  }
}

function run(a: Int32Array, inA: number, b: Int32Array, inB: number, step: number): number {
  let length = 0;
  while (length < FARTHEST && a[inA + length * step] !== undefined && a[inA + length * step] === b[inB + length * step])
    length++;
  return length;
}

function occurrences(text: Int32Array, target: Int32Array): number[] {
  const found: number[] = [];
  for (let at = text.indexOf(target[0]); at >= 0; at = text.indexOf(target[0], at + 1)) {
    if (target.every((id, index) => text[at + index] === id)) found.push(at);
  }
  return found;
}

function total({ above, below }: Context): number {
  return above + below;
}

function covers(a: Context, b: Context): boolean {
  return a.above >= b.above && a.below >= b.below;
}

/** Whether a twin fits the copy clearly better on one side: then the copy may be the seam of a deletion or a move. */
function contests(twin: Context, copy: Context, inPassage: boolean): boolean {
  const lead = Math.max(twin.above - copy.above, twin.below - copy.below);
  return lead > (inPassage ? 1 : 0);
}

/** The contexts that no other covers. */
function strongest(contexts: Context[]): Context[] {
  let mostBelow = -1;
  return contexts
    .toSorted((a, b) => b.above - a.above || b.below - a.below)
    .filter(({ below }) => below > mostBelow && (mostBelow = below) >= 0);
}
