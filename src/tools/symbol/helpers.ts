import { type Dependencies, encloses, type Import, type OutlineSymbol } from '../../core/outline/model';
import { signatureOf } from '../../core/outline/signatures';
import { type Lines, toLf } from '../../core/text/lines';
import { formatRange } from '../../core/text/ranges';
import { formatRows, type RowOptions } from '../../core/text/rows';
import type { Snapshot } from '../../core/text/snapshot';
import { printedAddress } from '../shared/addresses';
import type { Outlined } from '../shared/open';
import type { Call } from '../tool';
import { symbolRows } from './text';

/** One thing that a reply may say about `of`, one of the symbols that were asked for. */
export type Extra = { of: OutlineSymbol } & (
  | { type: 'use' | 'user'; symbol: OutlineSymbol }
  | { type: 'import'; statement: Import }
  | { type: 'inlined'; symbol: OutlineSymbol; content: string }
);

/** A constant this short says more by its value than by its name. */
const SHOWN_CONSTANT_LENGTH = 60;

/** What the symbols use, import and are used by, in the order in which a tight budget keeps them. */
export async function listedExtras(
  call: Call,
  { source, outline }: Outlined,
  asked: OutlineSymbol[],
): Promise<Extra[]> {
  const { symbols } = outline;
  const found = await call.analyzer.dependencies(
    source,
    asked.map(({ index }) => index),
    call.signal,
  );
  if (found.some(({ incomplete }) => incomplete))
    call.warnings.add('The search for dependencies stopped early, so some may be missing.');
  const each = (pick: (dependencies: Dependencies, of: OutlineSymbol) => Extra[]): Extra[] =>
    found.flatMap((dependencies, position) => pick(dependencies, asked[position]));
  return [
    ...each(({ uses }, of) => uses.map((index) => ({ type: 'use', of, symbol: symbols[index] }))),
    ...each(({ imports }, of) => imports.map((statement) => ({ type: 'import', of, statement }))),
    ...each(({ usedBy }, of) => usedBy.map((index) => ({ type: 'user', of, symbol: symbols[index] }))),
  ];
}

/** The text of the helpers, nearest first. One that is too long for `room` is passed over, and those after it are not. */
export async function inlinedExtras(
  call: Call,
  { source, outline }: Outlined,
  snapshot: Snapshot,
  asked: OutlineSymbol[],
  options: RowOptions & { maxLength: number },
): Promise<{ extras: Extra[]; passedOver: Extra[] }> {
  const helpers = await call.analyzer.helpers(
    source,
    asked.map(({ index }) => index),
    call.signal,
  );
  const extras: (Extra & { type: 'inlined' })[] = [];
  let room = options.maxLength;
  const passedOver: Extra[] = [];
  for (const helper of helpers) {
    const symbol = outline.symbols[helper.symbol];
    const of = outline.symbols[helper.root];
    if (extras.some((shown) => encloses(shown.symbol, symbol))) continue;
    if (symbol.end - symbol.start > room) {
      passedOver.push({ type: 'inlined', of, symbol, content: '' });
      continue;
    }
    const content = formatRows(await symbolRows(snapshot, symbol, options));
    extras.push({ type: 'inlined', of, symbol, content });
    room -= content.length + symbol.address.length + 16;
  }
  return { extras, passedOver };
}

/** The lines under one symbol's text. A helper whose text is in the reply needs no row. */
export function formatExtras(extras: Extra[], inReply: Set<OutlineSymbol>, lines: Lines): string[] {
  const uses = extras.flatMap((extra) =>
    extra.type === 'use' && !inReply.has(extra.symbol) ? formatUse(extra.symbol, lines.text) : [],
  );
  const imports = extras.flatMap((extra) =>
    extra.type === 'import' ? `${extra.statement.names.join(', ')} from ${extra.statement.source}` : [],
  );
  const users = extras.flatMap((extra) => (extra.type === 'user' ? printedAddress(extra.symbol, lines) : []));
  return [
    ...(uses.length > 0 ? ['@@ uses', ...new Set(uses)] : []),
    ...(imports.length > 0 ? [`@@ imports ${imports.join('; ')}`] : []),
    ...(users.length > 0 ? [`@@ used by ${users.join(', ')}`] : []),
  ];
}

function formatUse(symbol: OutlineSymbol, text: string): string {
  const isShortConstant =
    symbol.kind === 'variable' && symbol.line === symbol.to && symbol.end - symbol.nameStart <= SHOWN_CONSTANT_LENGTH;
  const label = isShortConstant
    ? text.slice(symbol.nameStart, symbol.end).replace(/;$/, '')
    : signatureOf(symbol, 'full');
  return `${formatRange(symbol)} ${label}`;
}

export function extrasToJson(extras: Extra[], inlined: Map<OutlineSymbol, string>, text: string): object {
  const used = new Set(
    extras.flatMap((extra) => (extra.type === 'use' || extra.type === 'inlined' ? extra.symbol : [])),
  );
  return {
    uses: [...used].map((symbol) => {
      const { address, from, to, signature } = symbol;
      return { address, from, to, signature, content: inlined.get(symbol) };
    }),
    used_by: extras.flatMap((extra) => (extra.type === 'user' ? extra.symbol.address : [])),
    imports: extras.flatMap((extra) =>
      extra.type === 'import' ? toLf(text.slice(extra.statement.start, extra.statement.end)) : [],
    ),
  };
}
