import { fullBudget, rowOptions } from '../../replies/budget';
import { symbolLayout, type SymbolResult } from '../../replies/symbol/layout';
import { choice, GUTTER, integer, list, MAX_TOKENS, PATH, text } from '../arguments/types';
import { describeMisses, noSymbolsInLanguage, toMisses } from '../misses';
import { outlineOf, PARSE_LIMIT, readWhole } from '../open';
import { type Call, defineTool, type Input } from '../tool';
import { extrasOf } from './dependencies';
import { rowsOfAll, select } from './portions';

const SYMBOL_INPUT = {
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

type SymbolInput = Input<typeof SYMBOL_INPUT>;

const NAMED_IN_ACTIVITY = 3;

export const symbolTool = defineTool({
  name: 'keyhole_read_symbol',
  title: 'Read Symbol',
  summary: 'Read a function, class, section or key by name, with what it uses and what uses it.',
  description:
    'Read whole functions, classes, Markdown sections or config keys by name in one call, with what they use and what uses them in that file. Use it instead of searching and reading a range whenever you know the name. It does not look in other files. Example: {"path":"src/cart.ts","symbols":["Cart.add"]}',
  icon: 'symbol-method',
  readOnly: true,
  input: SYMBOL_INPUT,
  unlisted: ['offset', 'from', 'to', 'column'],
  activity({ symbols }, fileName) {
    const named = symbols.slice(0, NAMED_IN_ACTIVITY).join(', ');
    const others = symbols.length - NAMED_IN_ACTIVITY;
    return others > 0 ? `Reading ${named} and ${others} more in ${fileName}` : `Reading ${named} in ${fileName}`;
  },
  run: readSymbols,
  layout: symbolLayout,
});

async function readSymbols(input: SymbolInput, call: Call): Promise<SymbolResult> {
  const file = await call.workspace.resolve(input.path, 'read');
  const snapshot = await readWhole(call, file, PARSE_LIMIT);
  const outlined = await outlineOf(call, file, snapshot, input.symbols);
  if (!outlined) throw noSymbolsInLanguage(file);

  const { outline } = outlined;
  const { lines } = snapshot;
  const { portions, missed } = select(input, outline, lines);
  const missing = toMisses(outline.symbols, missed, { outline, lines });

  const rows = await rowsOfAll(snapshot, portions, rowOptions(call, fullBudget(call, input.max_tokens), input.gutter));
  const extras = await extrasOf(call, input, outlined, snapshot, rows);
  const missingNote = missing.length > 0 ? describeMisses(missing) : undefined;
  return { file, source: snapshot, input, portions, rows, missing, missingNote, ...extras };
}
