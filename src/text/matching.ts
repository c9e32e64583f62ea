import { afterLineEnd, lineEndFinder } from './lines';
import type { Span } from './span';

export interface MatchRequest {
  text: string;
  pattern: string;
  /** Present for a regular expression. */
  flags?: string;
  /** Matches are counted everywhere, but returned only from this offset on, and only so many. */
  keepFrom: number;
  keep: number;
}

export interface Matches {
  /** Matching lines. */
  count: number;
  /** The first match of each kept line. */
  hits: Span[];
}

/** An expression can run for ever, so call this with one only in a worker. `onProgress` is told of each line. */
export function findMatches(request: MatchRequest, onProgress?: () => void): Matches {
  const { text, pattern, flags, keepFrom, keep } = request;
  const nextLineEnd = lineEndFinder(text);
  const found: Matches = { count: 0, hits: [] };
  const add = (start: number, length: number): void => {
    found.count++;
    if (start >= keepFrom && found.hits.length < keep) found.hits.push({ start, end: start + length });
  };
  if (flags === undefined) {
    for (let at = text.indexOf(pattern); at >= 0; at = text.indexOf(pattern, nextLineEnd(at))) add(at, pattern.length);
    return found;
  }
  const expression = new RegExp(pattern, flags);
  for (let start = 0; start < text.length;) {
    const end = nextLineEnd(start);
    const match = expression.exec(text.slice(start, end));
    if (match) add(start + match.index, match[0].length);
    onProgress?.();
    start = afterLineEnd(text, end);
  }
  return found;
}
