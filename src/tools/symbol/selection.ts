import { KeyholeError } from '../../base/errors';
import { findSymbols } from '../../outline/lookup';
import type { Outline, OutlineSymbol } from '../../outline/model';
import { addressAndRange } from '../../replies/addresses';
import type { Lines } from '../../text/lines';
import { checkedRange, rangesOverlap } from '../../text/ranges';
import { plural } from '../../text/strings';
import { symbolsNotFound } from '../misses';
import type { SymbolInput } from './request';
import { type Portion, wholeOf } from './text';

/** What the arguments select, which is at least one portion, and the addresses that select nothing. */
export function select(input: SymbolInput, outline: Outline, lines: Lines): { portions: Portion[]; missed: string[] } {
  const addresses = [...new Set(input.symbols)];
  const matches = addresses.map((address) => findSymbols(outline.symbols, lines, address));
  const missed = addresses.filter((_, position) => matches[position].length === 0);
  if (missed.length === addresses.length) throw symbolsNotFound(outline.symbols, missed, { outline, lines });

  // Two names of one statement are one text.
  const bySpan = new Map(matches.flat().map((symbol) => [`${symbol.start} ${symbol.end}`, symbol]));
  const [first, ...others] = [...bySpan.values()].slice(input.offset);
  if (!first)
    throw new KeyholeError('bad_input', `offset is past the end of ${plural(bySpan.size, 'symbol')}.`, 'Drop it.');
  return { portions: [partOf(first, input, lines), ...others.map(wholeOf)], missed };
}

function partOf(symbol: OutlineSymbol, { from = 1, to = Infinity, column }: SymbolInput, lines: Lines): Portion {
  if (!rangesOverlap(checkedRange({ from, to }), symbol)) {
    const reason = `from and to are lines of the file, and these lie outside ${addressAndRange(symbol, lines)}.`;
    throw new KeyholeError('bad_input', reason, 'Drop them.');
  }
  return { symbol, from: Math.max(from, symbol.from), to: Math.min(to, symbol.to), column };
}
