import { partitionPoint } from '../../base/collections';
import { type Span, trimmedEnd } from '../../text/span';
import type { Fact } from './facts';

/** Signatures are cut long before this, so more of a head is never looked at. */
const LONGEST_HEAD = 600;

/** The comments and attachments (decorators, attributes) of a file, and which declaration each belongs to. */
export class Comments {
  private readonly items: Fact[] = [];

  /** `facts` are sorted, outer first. */
  constructor(
    facts: Fact[],
    readonly text: string,
  ) {
    for (const fact of facts) {
      const isWanted = fact.role === 'comment' || fact.role === 'attached';
      const isShebang = fact.start === 0 && text.startsWith('#!');
      if (isWanted && !isShebang && fact.start >= (this.items.at(-1)?.end ?? 0)) {
        this.items.push({ ...fact, end: trimmedEnd(text, fact) });
      }
    }
  }

  /** Where a declaration starts with what stands directly above it, and which of that is its doc comment. */
  above(declarationStart: number, limit: number): { start: number; doc?: Span } {
    const taken: Fact[] = [];
    let start = declarationStart;
    for (let index = this.firstFrom(start) - 1; index >= 0; index--) {
      const item = this.items[index];
      if (item.start < limit || trimmedEnd(this.text, { start: 0, end: start }) !== item.end) break;
      const hasBlankLine = /\n[^]*\n|\r[^]*\r/.test(this.text.slice(item.end, start));
      if (item.role === 'comment' && hasBlankLine) break;
      taken.push(item);
      start = item.start;
    }
    // A comment that ends a line of other code is about that code.
    while (taken.at(-1)?.role === 'comment' && this.trailsCode(taken[taken.length - 1], declarationStart)) taken.pop();
    const comments = taken.filter(({ role }) => role === 'comment');
    return {
      start: taken.at(-1)?.start ?? declarationStart,
      doc: comments.length > 0 ? { start: comments[comments.length - 1].start, end: comments[0].end } : undefined,
    };
  }

  /** The text of `span` without comments and attachments. */
  codeIn({ start, end }: Span): string {
    let code = '';
    let done = start;
    for (let index = this.firstFrom(start); this.items[index]?.end <= end && code.length < LONGEST_HEAD; index++) {
      code += this.text.slice(done, this.items[index].start);
      done = this.items[index].end;
    }
    return (code + this.text.slice(done, Math.min(end, done + LONGEST_HEAD))).slice(0, 2 * LONGEST_HEAD);
  }

  private trailsCode(comment: Span, declarationStart: number): boolean {
    const codeEnd = trimmedEnd(this.text, { start: 0, end: comment.start });
    const breaksLine = (start: number, end: number): boolean => /[\r\n]/.test(this.text.slice(start, end));
    return codeEnd > 0 && !breaksLine(codeEnd, comment.start) && breaksLine(comment.end, declarationStart);
  }

  private firstFrom(offset: number): number {
    return partitionPoint(this.items.length, (index) => this.items[index].start < offset);
  }
}
