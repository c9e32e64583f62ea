import { flag, GUTTER, integer, MAX_TOKENS, PATH, text } from '../arguments/types';
import type { Input } from '../tool';

export const GREP_INPUT = {
  path: PATH,
  pattern: text().describe('Literal text, unless regex is true'),
  regex: flag().optional(),
  ignore_case: flag().optional(),
  context: integer(0).optional().describe('Lines around each match'),
  from: integer(1).optional().describe('Line to start at'),
  gutter: GUTTER,
  max_tokens: MAX_TOKENS,
};

export type GrepInput = Input<typeof GREP_INPUT>;
