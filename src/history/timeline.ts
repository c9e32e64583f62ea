import { changedLines, type Hunk } from '../text/hunks';
import type { Lines } from '../text/lines';
import { type LineRange, rangesOverlap } from '../text/ranges';
import type { Splice } from '../text/splices';
import { CarryOver } from './relocate';

/** Follows lines from the text that was read to the current one. */
export class Timeline {
  private carryOver?: CarryOver;
  private hunks?: Hunk[];

  /** @param ownEdits the lines touched by each edit in between, if Keyhole made them all */
  constructor(
    readonly base: Lines,
    private readonly current: Lines,
    private readonly ownEdits?: Hunk[][],
  ) {}

  /** Where the lines are now, if they are unchanged and their place is beyond doubt. */
  exactly(range: LineRange, isSymbol = false): LineRange | undefined {
    if (this.base === this.current) return range;
    const followed = this.ownEdits && forward(range, this.ownEdits);
    if (followed && this.holdsSameLines(range, followed)) return followed;

    this.carryOver ??= new CarryOver(this.base, this.current);
    const found = this.carryOver.locate(range, isSymbol);
    const isKnownAsOther = found && this.ownEdits && backward(found, this.ownEdits);
    return isKnownAsOther ? undefined : found;
  }

  /** The best guess, for lines that may lie past the end. */
  likely(range: LineRange): LineRange {
    return (range.to <= this.base.count && this.exactly(range)) || this.roughly(range);
  }

  /** Where a diff puts the lines: good enough to show, never to write to. */
  roughly(range: LineRange): LineRange {
    this.hunks ??= this.base === this.current ? [] : changedLines(this.base, this.current);
    return roughlyAfter(this.hunks, range);
  }

  private holdsSameLines(old: LineRange, now: LineRange): boolean {
    if (now.to > this.current.count) return false;
    return this.base.list(old.from, old.to).every((line, index) => line === this.current.line(now.from + index));
  }
}

/** Where lines stand after `hunks`. A changed line at either end gives way to what replaced it. */
export function roughlyAfter(hunks: readonly Hunk[], { from, to }: LineRange): LineRange {
  const moved = (line: number, edge: keyof LineRange): number => {
    const hunk = hunks.findLast(({ before }) => before.from <= line);
    if (!hunk) return line;
    return line <= hunk.before.to ? hunk.after[edge] : line + hunk.after.to - hunk.before.to;
  };
  const [first, last] = [moved(from, 'from'), moved(to, 'to')];
  return { from: Math.min(first, last), to: Math.max(first, last) };
}

// Keyhole knows exactly which lines its own edits touched, so across those no likeness of text needs to be weighed.

/** The lines that splices of an LF-ended text reach, changed or not. A diff could not tell twin lines apart. */
export function touchedLines(lines: Lines, splices: readonly Splice[]): Hunk[] {
  const lineAt = (offset: number): number => (offset >= lines.text.length ? lines.count + 1 : lines.lineAt(offset));
  let shift = 0;
  return splices.map(({ start, end, text }) => {
    const [first, last] = [lineAt(start), lineAt(end)];
    const startsLine = text === '' ? start === lines.start(first) : text.endsWith('\n');
    const sparesLast = end === lines.start(last) && startsLine;
    const before = { from: first, to: sparesLast ? last - 1 : last };
    const from = first + shift;
    shift += newlinesIn(text) - (last - first);
    return { before, after: { from, to: before.to + shift } };
  });
}

/** Where lines stand after a series of edits, if none of those touched them. */
export function forward(range: LineRange, edits: readonly Hunk[][]): LineRange | undefined {
  return follow(range, edits, 'before', 'after');
}

/** Where lines stood before a series of edits, if none of those wrote them. */
export function backward(range: LineRange, edits: readonly Hunk[][]): LineRange | undefined {
  return follow(range, edits.toReversed(), 'after', 'before');
}

function follow(
  range: LineRange,
  edits: readonly Hunk[][],
  side: keyof Hunk,
  other: keyof Hunk,
): LineRange | undefined {
  let { from, to } = range;
  for (const hunks of edits) {
    if (hunks.some((hunk) => rangesOverlap(hunk[side], { from, to }))) return undefined;
    const above = hunks.findLast((hunk) => hunk[side].to < from);
    const shift = above ? above[other].to - above[side].to : 0;
    from += shift;
    to += shift;
  }
  return { from, to };
}

function newlinesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
