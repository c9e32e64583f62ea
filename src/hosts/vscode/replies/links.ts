import type { LineRange } from '../../../text/ranges';

export interface RangeLink {
  /** Where it stands in the skeleton, 0-based. */
  line: number;
  start: number;
  end: number;
  target: LineRange;
}

/** A row starts with its range, which has columns in a minified file. */
const ROW = /(?<=^ *)(\d+)(?::\d+)?(?:-(\d+)(?::\d+)?)?(?= )/g;
const UNPARSED = /(?<=[:,] )(\d+)(?:-(\d+))?/g;

/** The line ranges in the text of a skeleton. */
export function rangeLinks(skeleton: string): RangeLink[] {
  return skeleton.split('\n').flatMap((text, line) => {
    // The first line starts with the file's name, which may be a number.
    const matches = line === 0 ? [] : [...text.matchAll(text.startsWith('Did not parse: ') ? UNPARSED : ROW)];
    return matches.map(({ 0: whole, 1: from, 2: to = from, index }) => ({
      line,
      start: index,
      end: index + whole.length,
      target: { from: Number(from), to: Number(to) },
    }));
  });
}
