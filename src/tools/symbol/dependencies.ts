import { encloses } from '../../outline/model';
import { pageBudget, rowOptions } from '../../replies/budget';
import type { Extra, Extras } from '../../replies/symbol/dependencies';
import type { SymbolOptions, SymbolRow } from '../../replies/symbol/remainder';
import { formatRows, type RowOptions } from '../../text/rows';
import type { Snapshot } from '../../text/snapshot';
import type { Outlined } from '../open';
import type { Call } from '../tool';
import { symbolRows, wholeOf } from './portions';

/** A rough rate, only to choose which helpers to offer. The budget itself is counted exactly. */
const CHARACTERS_PER_TOKEN = 4;
/** What a helper's title takes besides its address. */
const TITLE_LENGTH = 16;

/** What `helpers` asks to be told about the symbols that have `rows`. */
export async function extrasOf(
  call: Call,
  { helpers, gutter, max_tokens }: SymbolOptions,
  outlined: Outlined,
  snapshot: Snapshot,
  rows: SymbolRow[],
): Promise<Extras> {
  if (helpers === 'none') return { extras: [], passedOver: [] };
  const asked = [...new Set(rows.map(({ symbol }) => symbol.index))];
  const listed = await listedExtras(call, outlined, asked);
  if (helpers !== 'inline') return { extras: listed, passedOver: [] };

  const spent = Buffer.byteLength(formatRows(rows));
  const budget = pageBudget(call, max_tokens, spent);
  const maxLength = Math.min(budget.bytes, budget.tokens * CHARACTERS_PER_TOKEN) - spent;
  const options = { ...rowOptions(call, budget, gutter), maxLength };
  const { extras, passedOver } = await inlinedExtras(call, outlined, snapshot, asked, options);
  return { extras: [...listed, ...extras], passedOver };
}

/** What the symbols use, then what they import, then what uses them. */
async function listedExtras(call: Call, { source, outline: { symbols } }: Outlined, asked: number[]): Promise<Extra[]> {
  const found = await call.analyzer.dependencies(source, asked, call.signal);
  const uses: Extra[] = [];
  const imports: Extra[] = [];
  const users: Extra[] = [];
  for (const [position, dependencies] of found.entries()) {
    const of = symbols[asked[position]];
    for (const index of dependencies.uses) uses.push({ type: 'use', of, symbol: symbols[index] });
    for (const statement of dependencies.imports) imports.push({ type: 'import', of, statement });
    for (const index of dependencies.usedBy) users.push({ type: 'user', of, symbol: symbols[index] });
    if (dependencies.incomplete)
      call.warnings.add('The search for dependencies stopped early, so some may be missing.');
  }
  return [...uses, ...imports, ...users];
}

/** The text of the helpers, nearest first. One that is too long is passed over, and leaves its room to later ones. */
async function inlinedExtras(
  call: Call,
  { source, outline: { symbols } }: Outlined,
  snapshot: Snapshot,
  asked: number[],
  options: RowOptions & { maxLength: number },
): Promise<Extras> {
  const extras: (Extra & { type: 'inlined' })[] = [];
  const passedOver: Extra[] = [];
  let room = options.maxLength;
  for (const helper of await call.analyzer.helpers(source, asked, call.signal)) {
    const symbol = symbols[helper.symbol];
    const of = symbols[helper.root];
    if (extras.some((shown) => encloses(shown.symbol, symbol))) continue;
    if (symbol.end - symbol.start > room) {
      passedOver.push({ type: 'inlined', of, symbol, content: '' });
      continue;
    }
    const content = formatRows(await symbolRows(snapshot, wholeOf(symbol), options));
    extras.push({ type: 'inlined', of, symbol, content });
    room -= content.length + symbol.address.length + TITLE_LENGTH;
  }
  return { extras, passedOver };
}
