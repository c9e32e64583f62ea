import type { Import, OutlineSymbol } from '../../outline/model';
import { type Lines, toLf } from '../../text/lines';
import { formatRange } from '../../text/ranges';
import { printedAddress } from '../addresses';

/** One thing that a reply may say about `of`, one of the symbols that were asked for. */
export type Extra = { of: OutlineSymbol } & (
  | { type: 'use'; symbol: OutlineSymbol }
  | { type: 'user'; symbol: OutlineSymbol }
  | { type: 'import'; statement: Import }
  | { type: 'inlined'; symbol: OutlineSymbol; content: string }
);

export interface Extras {
  /** In the order in which a tight budget keeps them. */
  extras: Extra[];
  /** Helpers that were to be inlined and are too long for the reply. */
  passedOver: Extra[];
}

/** A constant this short says more by its value than by its name. */
const SHOWN_CONSTANT_LENGTH = 60;

/** The lines under one symbol's text. A helper whose text is in the reply needs no row. */
export function formatExtras(extras: Extra[], inReply: Set<OutlineSymbol>, lines: Lines): string[] {
  const uses = new Set<string>();
  const imports: string[] = [];
  const users: string[] = [];
  for (const extra of extras) {
    if (extra.type === 'use' && !inReply.has(extra.symbol)) uses.add(formatUse(extra.symbol, lines.text));
    if (extra.type === 'import') imports.push(formatImport(extra.statement));
    if (extra.type === 'user') users.push(printedAddress(extra.symbol, lines));
  }
  const rows = uses.size > 0 ? ['@@ uses', ...uses] : [];
  if (imports.length > 0) rows.push(`@@ imports ${imports.join('; ')}`);
  if (users.length > 0) rows.push(`@@ used by ${users.join(', ')}`);
  return rows;
}

export function extrasToJson(extras: Extra[], inlined: Map<OutlineSymbol, string>, text: string): object {
  const used = new Set<OutlineSymbol>();
  const imports: string[] = [];
  const users: string[] = [];
  for (const extra of extras) {
    if (extra.type === 'import') imports.push(toLf(text.slice(extra.statement.start, extra.statement.end)));
    else if (extra.type === 'user') users.push(extra.symbol.address);
    else used.add(extra.symbol);
  }
  const uses = [...used].map((symbol) => {
    const { address, from, to, signature } = symbol;
    return { address, from, to, signature, content: inlined.get(symbol) };
  });
  return { uses, used_by: users, imports };
}

function formatUse(symbol: OutlineSymbol, text: string): string {
  const { kind, line, to, nameStart, end, signature } = symbol;
  const isShortConstant = kind === 'variable' && line === to && end - nameStart <= SHOWN_CONSTANT_LENGTH;
  const label = isShortConstant ? text.slice(nameStart, end).replace(/;$/, '') : signature;
  return `${formatRange(symbol)} ${label}`;
}

function formatImport({ names, source }: Import): string {
  const bound = names.join(', ');
  return bound === source ? source : `${bound} from ${source}`;
}
