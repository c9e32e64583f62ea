import { outerFirst, trimmedEnd } from '../../text/span';
import type { Fact } from './facts';

const END_MARKER = /\s+end (\S+)/y;

/**
 * Corrects where indented bodies end. Comments on lines after the last code belong to the next declaration, while
 * `end Cart` belongs to `Cart`.
 */
export function withTrueEnds(facts: Fact[], text: string): Fact[] {
  /** From the end of a comment to the end of the code before its run of comments. */
  const codeEnds = new Map<number, number>();
  for (const comment of facts.filter(({ role }) => role === 'comment')) {
    const before = trimmedEnd(text, { start: 0, end: comment.start });
    if (/[\r\n]/.test(text.slice(before, comment.start)))
      codeEnds.set(trimmedEnd(text, comment), codeEnds.get(before) ?? before);
  }
  const trimmed = (fact: Fact): Fact => {
    if (fact.role !== 'definition' && fact.role !== 'closure') return fact;
    const last = trimmedEnd(text, fact);
    const end = codeEnds.get(last) ?? last;
    END_MARKER.lastIndex = end;
    const marked = fact.inner && END_MARKER.exec(text)?.[1];
    // What has no name of its own is ended by its keyword: `end extension`.
    if (marked && (marked === text.slice(fact.inner?.start, fact.inner?.end) || text.startsWith(marked, fact.start)))
      return { ...fact, end: END_MARKER.lastIndex };
    return end > fact.start ? { ...fact, end } : fact;
  };
  return facts.map(trimmed).sort(outerFirst);
}
