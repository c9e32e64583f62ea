import { choice, GUTTER, integer, list, MAX_TOKENS, PATH, text } from '../arguments/types';
import type { Input } from '../tool';

export const SYMBOL_INPUT = {
  path: PATH,
  // "[0]" is an address, not a list.
  symbols: list(text(), (member) => typeof member === 'string').describe(
    'A list, e.g. ["add"], ["Cart.add"], ["Install > Linux"], ["scripts.build"], or [":95"] for the symbol at line 95',
  ),
  helpers: choice('list', 'inline', 'none').optional().describe('"inline" adds the code of what it uses'),
  gutter: GUTTER,
  max_tokens: MAX_TOKENS,
  offset: integer(0).optional(),
  from: integer(1).optional(),
  to: integer(1).optional(),
  column: integer(1).optional(),
};

export type SymbolInput = Input<typeof SYMBOL_INPUT>;
