import type { Definition } from '../../outline/model';
import { trimmedEnd } from '../../text/span';
import { ellipsize } from '../../text/strings';

export interface Heading {
  /** Before `nameStart` if labels stand above the title. */
  start: number;
  nameStart: number;
  level: number;
  name: string;
  aliases?: string[];
}

const LONGEST_HEADING = 200;

/** A section runs to the next heading of the same or a higher level. */
export function sectionsOf(headings: Heading[], text: string, mark = '#'): Definition[] {
  return headings.map(({ level, ...heading }, index) => {
    let next = index + 1;
    while (next < headings.length && headings[next].level > level) next++;
    const end = trimmedEnd(text, { start: heading.start, end: headings[next]?.start ?? text.length });
    const signature = `${mark.repeat(level)} ${ellipsize(heading.name, LONGEST_HEADING)}`.trimEnd();
    return { end, kind: 'heading', signature, ...heading };
  });
}
