import { changedLines, type Hunk } from './hunks';
import type { Lines } from './lines';
import type { Span } from './span';

/** Puts `text` in the place of a span. Lists of splices are sorted and disjoint. */
export interface Splice extends Span {
  text: string;
}

export function applySplices(
  text: string,
  splices: readonly Splice[],
  span: Span = { start: 0, end: text.length },
): string {
  const parts: string[] = [];
  let done = span.start;
  for (const splice of splices) {
    parts.push(text.slice(done, splice.start), splice.text);
    done = splice.end;
  }
  parts.push(text.slice(done, span.end));
  return parts.join('');
}

/** Where each splice's text stands once all are applied. */
export function resultSpans(splices: readonly Splice[]): Span[] {
  let shift = 0;
  return splices.map(({ start, end, text }) => {
    const moved = start + shift;
    shift += text.length - (end - start);
    return { start: moved, end: moved + text.length };
  });
}

/** The lines that the splices changed. Only their surroundings are compared, so the file's size does not matter. */
export function hunksOf(before: Lines, after: Lines, splices: readonly Splice[]): Hunk[] {
  const regions: Hunk[] = [];
  resultSpans(splices).forEach((result, index) => {
    const from = before.lineAt(splices[index].start);
    const to = Math.min(before.count, before.lineAt(splices[index].end));
    const afterTo = to === before.count ? after.count : after.lineAt(result.end);
    const previous = regions.at(-1);
    if (previous && from <= previous.before.to) {
      previous.before.to = to;
      previous.after.to = afterTo;
      return;
    }
    const shift = previous ? previous.after.to - previous.before.to : 0;
    regions.push({ before: { from, to }, after: { from: from + shift, to: afterTo } });
  });
  return regions.flatMap((region) => changedLines(before, after, region));
}
