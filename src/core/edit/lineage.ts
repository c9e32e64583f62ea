// Keyhole knows exactly which lines its own edits touched, so across those no likeness of text needs to be weighed.
import type { Hunk } from '../text/hunks';
import type { Lines } from '../text/lines';
import { type LineRange, rangesOverlap } from '../text/ranges';
import type { Splice } from './splice';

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
