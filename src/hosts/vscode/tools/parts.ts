import { LIMITS } from '../../../base/limits';

const isInsideCharacter = (byte: number): boolean => (byte & 0xc0) === 0x80;

/** Splits a reply into parts that a host passes on whole: after a newline or, in a longer line, between characters. */
export function toParts(text: string): string[] {
  const parts: string[] = [];
  let rest = Buffer.from(text);
  while (rest.length > LIMITS.pageBytes) {
    let end = rest.lastIndexOf('\n', LIMITS.pageBytes - 1) + 1 || LIMITS.pageBytes;
    while (isInsideCharacter(rest[end])) end--;
    parts.push(rest.toString('utf8', 0, end));
    rest = rest.subarray(end);
  }
  return [...parts, rest.toString()];
}
