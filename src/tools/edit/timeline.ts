import { CarryOver } from '../../core/edit/carry-over';
import { backward, forward } from '../../core/edit/lineage';
import { changedLines, type Hunk } from '../../core/text/hunks';
import type { Lines } from '../../core/text/lines';
import type { LineRange } from '../../core/text/ranges';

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
  roughly({ from, to }: LineRange): LineRange {
    const hunks = (this.hunks ??= this.base === this.current ? [] : changedLines(this.base, this.current));
    const moved = (line: number, edge: keyof LineRange): number => {
      const hunk = hunks.findLast(({ before }) => before.from <= line);
      if (!hunk) return line;
      return line <= hunk.before.to ? hunk.after[edge] : line + hunk.after.to - hunk.before.to;
    };
    const [first, last] = [moved(from, 'from'), moved(to, 'to')];
    return { from: Math.min(first, last), to: Math.max(first, last) };
  }

  private holdsSameLines(old: LineRange, now: LineRange): boolean {
    if (now.to > this.current.count) return false;
    return this.base.list(old.from, old.to).every((line, index) => line === this.current.line(now.from + index));
  }
}
