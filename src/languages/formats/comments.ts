import type { Lines } from '../../text/lines';
import type { Span } from '../../text/span';

const DEEPEST_INDENT = 1000;

/** Returns a function that gives the run of comments directly above an offset that starts its line. */
export function commentFinder(lines: Lines, comments: readonly Span[]): (start: number) => Span | undefined {
  const indentOf = (offset: number): number => {
    const margin = lines.text.slice(lines.start(lines.lineAt(offset)), offset);
    return margin.length <= DEEPEST_INDENT && margin.trim() === '' ? margin.length : NaN;
  };
  const byLastLine = new Map<number, Span>();
  for (const comment of comments) {
    const { to } = lines.rangeOf(comment);
    if (indentOf(comment.start) >= 0 && lines.text.slice(comment.end, lines.end(to)).trim() === '')
      byLastLine.set(to, comment);
  }

  return (start) => {
    if (byLastLine.size === 0) return undefined;
    const indent = indentOf(start);
    let run: Span | undefined;
    for (;;) {
      const above = byLastLine.get(lines.lineAt(run?.start ?? start) - 1);
      // A comment that is indented further is the tail of the entry before.
      if (!above || !(indentOf(above.start) <= indent)) return run;
      run = { start: above.start, end: (run ?? above).end };
    }
  };
}
