import { findSymbols } from '../../core/outline/lookup';
import type { OutlineSymbol } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import { formatRows } from '../../core/text/rows';
import type { Snapshot } from '../../core/text/snapshot';
import { fit, fitRows, namedBudget, pickedBudget, rowOptions } from '../shared/budget';
import { headingOf } from '../shared/heading';
import { stack } from '../shared/layout';
import { describeMisses, type Miss, noSymbolsInLanguage, symbolsNotFound, toMisses } from '../shared/misses';
import { type Outlined, outlineOf, PARSE_LIMIT, readWhole } from '../shared/open';
import { type Call, defineTool, type Reply } from '../tool';
import { inlinedExtras, listedExtras } from './helpers';
import { type Findings, SymbolReply } from './reply';
import { SYMBOL_INPUT, type SymbolInput } from './request';
import { rowsOfAll, type SymbolRow } from './text';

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
  unlisted: ['from', 'column'],
  activity({ symbols }, fileName) {
    return `Reading ${symbols.slice(0, 3).join(', ')}${symbols.length > 3 ? ` and ${symbols.length - 3} more` : ''} in ${fileName}`;
  },
  run: readSymbols,
});

async function readSymbols(input: SymbolInput, call: Call): Promise<Reply> {
  const file = await call.workspace.resolve(input.path, 'read');
  const snapshot = await readWhole(call, file, PARSE_LIMIT);
  const outlined = await outlineOf(call, file, snapshot, input.symbols);
  if (!outlined) throw noSymbolsInLanguage(file);

  const { lines } = snapshot;
  const { symbols, missing } = lookUp(outlined.outline.symbols, lines, input.symbols);

  const named = namedBudget(call, input.max_tokens);
  const allRows = await rowsOfAll(snapshot, symbols, rowOptions(call, named, input.gutter), input);
  const findings = { input, lines, symbols, ...(await extrasOf(call, input, outlined, snapshot, allRows)) };
  const heading = await headingOf(call, file, snapshot, named, missing.length > 0 && describeMisses(missing));
  const render = (rows: SymbolRow[], extras: number): string =>
    stack(heading(), new SymbolReply(findings, rows, extras).text());

  // What was named comes first, and its dependencies get the room that is left.
  const rows = await fitRows(allRows, (some) => render(some, 0), named, call);
  const picked = pickedBudget(call, input.max_tokens, Buffer.byteLength(render(rows, 0)));
  const extras = await fit(findings.extras.length, (some) => render(rows, some), picked, call);
  const reply = new SymbolReply(findings, rows, extras);
  return {
    file,
    source: snapshot,
    text: render(rows, extras),
    content: reply.content,
    ranges: reply.ranges,
    next: reply.next,
    fields: { symbols: reply.toJson(), missing, omitted_helpers: reply.leftOut.length },
  };
}

function lookUp(
  all: OutlineSymbol[],
  lines: Lines,
  addresses: string[],
): { symbols: OutlineSymbol[]; missing: Miss[] } {
  const matches = addresses.map((address) => findSymbols(all, lines, address));
  const missed = addresses.filter((_, position) => matches[position].length === 0);
  if (missed.length === addresses.length) throw symbolsNotFound(all, missed);
  // Two names of one statement are one text.
  const bySpan = new Map(matches.flat().map((symbol) => [`${symbol.start} ${symbol.end}`, symbol]));
  return { symbols: [...bySpan.values()], missing: toMisses(all, missed) };
}

async function extrasOf(
  call: Call,
  { helpers, gutter, max_tokens }: SymbolInput,
  outlined: Outlined,
  snapshot: Snapshot,
  rows: SymbolRow[],
): Promise<Pick<Findings, 'extras' | 'passedOver'>> {
  const asked = [...new Set(rows.map(({ symbol }) => symbol))];
  const listed = helpers === 'none' ? [] : await listedExtras(call, outlined, asked);
  if (helpers !== 'inline') return { extras: listed, passedOver: [] };

  const spent = Buffer.byteLength(formatRows(rows));
  const budget = pickedBudget(call, max_tokens, spent);
  const maxLength = Math.min(budget.bytes, budget.tokens * CHARACTERS_PER_TOKEN) - spent;
  const options = { ...rowOptions(call, budget, gutter), maxLength };
  const { extras, passedOver } = await inlinedExtras(call, outlined, snapshot, asked, options);
  return { extras: [...listed, ...extras], passedOver };
}
