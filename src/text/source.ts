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

/** Spares a search for literal text the decoding of blocks whose count of matching lines is all that it needs. */
export interface CountOnly {
  literal: string;
  /** Offers the count of a block that ends before `nextLine`. If it is taken, the block is passed over. */
  takeCount(matchingLines: number, nextLine: number): boolean;
}

/** A file of any size, read a block at a time. */
export interface LineSource extends TextState {
  estimatedTokens(): number;
  /** From the block in which `fromLine` starts. A source is free to ignore `countOnly`. */
  blocks(fromLine: number, countOnly?: CountOnly): AsyncIterable<Block> | Iterable<Block>;
}
