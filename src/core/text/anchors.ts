import type { Lines } from './lines';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

export interface Anchor {
  line: number;
  /** As shown, such as `12ab`. */
  text: string;
}

/** Also takes an anchor that was pasted with its bar and its line. */
export function parseAnchor(text: string): Anchor | undefined {
  const match = /^\s*(([1-9]\d*)[a-z]{2})(?:\s*$|\|)/.exec(text);
  return match ? { line: Number(match[2]), text: match[1] } : undefined;
}

/**
 * Returns a function from a line to its anchor's letters: a hash of the line and its nearest non-blank neighbours.
 * Called for rising lines, it reads each line a fixed number of times, however long the runs of blank lines.
 */
export function anchorLetters(lines: Lines): (line: number) => string {
  const isBlank = (line: number): boolean => !/\S/.test(lines.line(line));
  let previous = -1;
  let above = 0;
  let below = 0;
  return (line) => {
    if (line !== previous + 1) {
      for (above = line - 1; above >= 1 && isBlank(above);) above--;
      below = line;
    } else if (!isBlank(previous)) above = previous;
    if (below <= line) for (below = line + 1; below <= lines.count && isBlank(below);) below++;
    previous = line;

    let hash = FNV_OFFSET;
    for (const part of [above, line, below]) {
      const text = part >= 1 && part <= lines.count ? lines.line(part) : '';
      for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), FNV_PRIME);
      hash = Math.imul(hash ^ 10, FNV_PRIME);
    }
    const code = (hash >>> 8) % LETTERS.length ** 2;
    return LETTERS[Math.floor(code / LETTERS.length)] + LETTERS[code % LETTERS.length];
  };
}

export function anchorFits(lines: Lines, { line, text }: Anchor): boolean {
  return line <= lines.count && text === line + anchorLetters(lines)(line);
}
