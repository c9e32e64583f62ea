import type { Lines } from '../text/lines';
import type { LineRange } from '../text/ranges';

const CLOSER = /^\s*[)\]}]/;

/** Whether the lines are, by their indentation, a head with all of its body. */
export function isBlock(lines: Lines, { from, to }: LineRange): boolean {
  const depthOf = (line: string): number => line.search(/\S/);
  // One blank line is like any other, so it marks no edge.
  if (depthOf(lines.line(from)) < 0 || depthOf(lines.line(to)) < 0) return false;
  const [head, ...body] = lines.list(from, to).filter((line) => depthOf(line) >= 0);
  if (CLOSER.test(head)) return false;
  const depth = depthOf(head);
  if (body.some((line) => depthOf(line) < depth) || !body.some((line) => depthOf(line) > depth)) return false;

  let next = to + 1;
  while (next <= lines.count && depthOf(lines.line(next)) < 0) next++;
  const following = next <= lines.count ? lines.line(next) : '';
  return depthOf(following) < depth || (depthOf(following) === depth && !CLOSER.test(following));
}
