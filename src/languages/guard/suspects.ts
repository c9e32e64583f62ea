// Guesses at blocks from indentation, for text that no parser can read.
import type { Lines } from '../../text/lines';
import type { Span } from '../../text/span';

const CLOSER = /^\s*([)\]}]|<\/|(end|fi|done|esac)\b)/;
/** A line that goes on with the block above it, at that block's own depth. */
const SEQUEL = /^\s*(\{|(else|elif|elsif|except|finally|rescue|ensure|then|do)\b)/;
const MOST_LEVELS = 4;

/** What may be to blame for an error, smallest first: its line, the code before it, then the blocks around them. */
export function suspectsOf(lines: Lines, offset: number): Span[] {
  const line = codeAbove(lines, lines.lineAt(offset) + 1, Infinity) ?? 1;
  const previous = codeAbove(lines, line, Infinity) ?? line;
  const spans = [
    lines.spanOf({ from: line, to: line }),
    lines.spanOf({ from: previous, to: previous }),
    blockAt(lines, line),
    blockAt(lines, codeAbove(lines, line, indentOf(lines, line) + 1) ?? line),
  ];
  let outer: number | undefined = line;
  for (let level = 0; level < MOST_LEVELS && (outer = codeAbove(lines, outer, indentOf(lines, outer))); level++) {
    spans.push(blockAt(lines, outer));
  }
  return [...new Map(spans.map((span) => [`${span.start} ${span.end}`, span])).values()];
}

/** The text before and after the top-level blocks that `spans` are in. */
export function outsideOf(lines: Lines, spans: Span[]): Span[] {
  const topLevel = (offset: number): Span => blockAt(lines, codeAbove(lines, lines.lineAt(offset) + 1, 1) ?? 1);
  const [first, last] = [spans[0], spans[spans.length - 1]];
  return [
    { start: 0, end: topLevel(first.start).start },
    { start: Math.max(last.end, topLevel(Math.max(last.start, last.end - 1)).end), end: lines.text.length },
  ];
}

/** The whole statement that `line` starts, continues or closes. */
function blockAt(lines: Lines, line: number): Span {
  const indent = indentOf(lines, line);
  const goesOn = (at: number): boolean => CLOSER.test(lines.line(at)) || SEQUEL.test(lines.line(at));
  let [from, to] = [line, line];
  while (goesOn(from)) {
    const above = codeAbove(lines, from, indent + 1);
    if (!above || indentOf(lines, above) < indent) break;
    from = above;
  }
  for (let next = line + 1; next <= lines.count; next++) {
    const depth = indentOf(lines, next);
    if (depth < indent || (depth === indent && !goesOn(next))) break;
    if (depth < Infinity) to = next;
  }
  return lines.spanOf({ from, to });
}

/** The nearest line above `line` that is indented less than `indent`. */
function codeAbove(lines: Lines, line: number, indent: number): number | undefined {
  for (let above = Math.min(line - 1, lines.count); above >= 1; above--) {
    if (indentOf(lines, above) < indent) return above;
  }
  return undefined;
}

/** A blank line is deeper than any. */
function indentOf(lines: Lines, line: number): number {
  const indent = lines.line(line).search(/\S/);
  return indent < 0 ? Infinity : indent;
}
