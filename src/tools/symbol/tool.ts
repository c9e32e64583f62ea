import { LIMITS } from '../../core/limits';
import { findSymbols } from '../../core/outline/lookup';
import type { OutlineSymbol } from '../../core/outline/model';
import type { RowOptions } from '../../core/text/rows';
import type { Snapshot } from '../../core/text/snapshot';
import { fit, fitRows, lineWidth, mostCharacters, namedBudget, pickedBudget } from '../shared/budget';
import { choice, GUTTER, integer, list, MAX_TOKENS, PATH, text } from '../shared/input';
import { header, stack } from '../shared/layout';
import { describeMisses, noSymbolsInLanguage, symbolsNotFound, toMisses } from '../shared/misses';
import { outlineOf, PARSE_LIMIT, readWhole } from '../shared/open';
import { type Call, defineTool, type Input, type Reply } from '../tool';
import { type Extra, inlinedExtras, listedExtras } from './helpers';
import { SymbolReply } from './reply';
import { type Resume, type SymbolRow, symbolRows } from './text';

const SYMBOL_INPUT = {
  path: PATH,
  // "[0]" is an address, not a list.
  symbols: list(text(), (member) => typeof member === 'string').describe(
    'A list, e.g. ["add"], ["Cart.add"], ["Install > Linux"], ["scripts.build"], or [":95"] for the symbol at line 95',
  ),
  helpers: choice('list', 'inline', 'none').optional().describe('"inline" adds the code of what it uses'),
  gutter: GUTTER,
  max_tokens: MAX_TOKENS,
  from: integer(1).optional(),
  to: integer(1).optional(),
  column: integer(1).optional(),
};

type SymbolInput = Input<typeof SYMBOL_INPUT>;

/** A rough rate, only to choose which helpers to offer. The budget itself is counted exactly. */
const CHARACTERS_PER_TOKEN = 4;

export const symbolTool = defineTool({
  name: 'keyhole_read_symbol',
  title: 'Read Symbol',
  summary: 'Read a function, class, section or key by name, with what it uses and what uses it.',
  description:
    'Read whole functions, classes, Markdown sections or config keys by name in one call, with what they use and what uses them in that file. Use it instead of searching and reading a range whenever you know the name. It does not look in other files. Example: {"path":"src/cart.ts","symbols":["Cart.add"]}',
  icon: 'symbol-method',
  readOnly: true,
  input: SYMBOL_INPUT,
  unlisted: ['from', 'to', 'column'],
  activity({ symbols }, fileName) {
    return `Reading ${symbols.slice(0, 3).join(', ')}${symbols.length > 3 ? ` and ${symbols.length - 3} more` : ''} in ${fileName}`;
  },
  run: readSymbols,
});

async function readSymbols(input: SymbolInput, call: Call): Promise<Reply> {
  const file = await call.workspace.resolve(input.path, 'read');
  const snapshot = await readWhole(call, file, PARSE_LIMIT);
  const outlined = await outlineOf(call, file, snapshot);
  if (!outlined) throw noSymbolsInLanguage(file);

  const { symbols } = outlined.outline;
  const matches = input.symbols.map((address) => findSymbols(symbols, snapshot.lines, address));
  const found = withoutRepeats(matches.flat());
  const missed = input.symbols.filter((_, position) => matches[position].length === 0);
  if (found.length === 0) throw symbolsNotFound(symbols, missed);
  const missing = toMisses(symbols, missed);

  const { gutter, max_tokens, helpers = 'list' } = input;
  const render = (rows: SymbolRow[], extras: Extra[], leftOut: number): string =>
    stack(
      header(call, file, snapshot),
      missing.length > 0 && describeMisses(missing),
      ...new SymbolReply(found, rows, extras, snapshot.text).lines(gutter),
      leftOut > 0 && `[${leftOut} more dependencies: raise max_tokens.]`,
    );

  const named = namedBudget(call, max_tokens);
  const options = { gutter: gutter ?? 'none', width: lineWidth(call), maxLength: mostCharacters(named) };
  const allRows = await rowsOfAll(snapshot, found, options, input);
  const candidates = [...new Set(allRows.map(({ symbol }) => symbol))];
  const listed = helpers === 'none' ? [] : await listedExtras(call, outlined, candidates);
  const rows = await fitRows(allRows, (some) => render(some, [], listed.length), named, call);

  const shown = new Set(rows.map(({ symbol }) => symbol));
  const spent = Buffer.byteLength(render(rows, [], 0));
  const picked = pickedBudget(call, max_tokens, spent);
  const maxLength = Math.min(picked.bytes, picked.tokens * CHARACTERS_PER_TOKEN) - spent;
  const inlined =
    helpers === 'inline'
      ? await inlinedExtras(call, outlined, snapshot, [...shown], { ...options, maxLength })
      : undefined;
  const extras = [...listed.filter(({ of }) => shown.has(of)), ...(inlined?.extras ?? [])];
  const renderWith = (count: number): string =>
    render(rows, extras.slice(0, count), extras.length - count + (inlined?.passedOver ?? 0));
  const count = await fit(extras.length, renderWith, picked, call);

  const reply = new SymbolReply(found, rows, extras.slice(0, count), snapshot.text);
  return {
    file,
    source: snapshot,
    text: renderWith(count),
    content: reply.content,
    ranges: reply.ranges,
    next: reply.next && { ...reply.next, helpers: input.helpers, gutter, max_tokens },
    fields: { symbols: reply.toJson(), missing, omitted_helpers: extras.length - count + (inlined?.passedOver ?? 0) },
  };
}

/** Two names of one statement are one text. */
function withoutRepeats(symbols: OutlineSymbol[]): OutlineSymbol[] {
  return [...new Map(symbols.map((symbol) => [`${symbol.start} ${symbol.end}`, symbol])).values()];
}

/** The rows of the symbols in order, as far as a reply could reach. `resume` holds for the first. */
async function rowsOfAll(
  snapshot: Snapshot,
  symbols: OutlineSymbol[],
  options: RowOptions & { maxLength: number },
  resume: Resume,
): Promise<SymbolRow[]> {
  const runs: SymbolRow[][] = [];
  let { maxLength } = options;
  for (const symbol of symbols.slice(0, LIMITS.itemsPerCall)) {
    const rows = await symbolRows(snapshot, symbol, { ...options, maxLength }, runs.length === 0 ? resume : {});
    if (runs.length === 0 && resume.column && rows[0].rest > 0) return rows.slice(0, 1);
    runs.push(rows);
    maxLength -= rows.reduce((sum, row) => sum + row.text.length + 1, 0);
    if (maxLength < 0) break;
  }
  return runs.flat();
}
