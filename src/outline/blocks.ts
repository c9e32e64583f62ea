import type { LineRange } from '../text/ranges';

/** `scope` is a `with`, `using` or `lock`. `block` is one known only by its indentation. */
export const BLOCK_KINDS = [
  'if',
  'else',
  'switch',
  'case',
  'loop',
  'try',
  'catch',
  'finally',
  'scope',
  'function',
  'callback',
  'element',
  'block',
] as const;

export type BlockKind = (typeof BLOCK_KINDS)[number];

/** A part of a function. Two blocks nest or share no line: `} else {` is the first line of the `else` alone. */
export interface Block extends LineRange {
  /** How many listed blocks hold it. */
  depth: number;
  kind: BlockKind;
  /** Its head on one short line, such as `if (x > 1)`. */
  label: string;
}

/** The blocks that hold a line, outermost first. */
export function blocksAt(blocks: readonly Block[], line: number): Block[] {
  return blocks.filter(({ from, to }) => from <= line && line <= to);
}

/** The lines of `range` that `shown`, which is sorted, leaves out. */
export function foldsOf(range: LineRange, shown: readonly LineRange[]): LineRange[] {
  const folds: LineRange[] = [];
  let next = range.from;
  for (const { from, to } of shown) {
    folds.push({ from: next, to: Math.min(from - 1, range.to) });
    next = Math.max(next, to + 1);
  }
  return [...folds, { from: next, to: range.to }].filter(({ from, to }) => from <= to);
}
