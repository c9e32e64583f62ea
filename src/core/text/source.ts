import type { Lines } from './lines';

/** What every reply says about the text that it came from. */
export interface TextState {
  rev: string;
  totalLines: number;
  encoding: string;
  unsaved: boolean;
  warnings: string[];
}

/** A stretch of a file. It starts inside a line only if that line is longer than a block. */
export interface Block {
  lines: Lines;
  firstLine: number;
  /** How much of its first line earlier blocks hold, in UTF-16 units. */
  column: number;
  /** Whether its last line goes on in the next block. */
  open: boolean;
}

/** A file of any size, read a block at a time. */
export interface LineSource extends TextState {
  estimatedTokens(): number;
  /** From the block in which `fromLine` starts. Blocks without the text `containing` may be passed over. */
  blocks(fromLine: number, containing?: string): AsyncIterable<Block> | Iterable<Block>;
}
