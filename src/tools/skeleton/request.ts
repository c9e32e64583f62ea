import { flag, integer, MAX_TOKENS, PATH, text } from '../arguments/types';
import type { Input } from '../tool';

export const SKELETON_INPUT = {
  path: PATH.describe('Absolute or workspace-relative'),
  within: text().optional().describe('A symbol or a line range ("900-2400"): only what is inside, with fields'),
  query: text().optional().describe('Plain words: only the best-matching symbols'),
  docs: flag().optional().describe("Add each doc comment's first sentence"),
  max_tokens: MAX_TOKENS,
  offset: integer(0).optional(),
};

export type SkeletonInput = Input<typeof SKELETON_INPUT>;
