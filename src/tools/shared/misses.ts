import { KeyholeError } from '../../core/errors';
import { nearestAddresses } from '../../core/outline/lookup';
import type { OutlineSymbol } from '../../core/outline/model';
import type { FileRef } from '../../core/ports';
import { ellipsize } from '../../core/text/strings';

export interface Miss {
  name: string;
  nearest: string[];
}

/** Suggestions compare a name with every symbol, so a long list of misses gets them for its first few. */
const SUGGESTED_MISSES = 10;
const LONGEST_SUGGESTION = 300;
const LONGEST_DESCRIPTION = 2000;

export function toMisses(symbols: readonly OutlineSymbol[], names: string[]): Miss[] {
  return names.map((name, index) => ({
    name,
    nearest: index < SUGGESTED_MISSES ? nearestAddresses(symbols, name) : [],
  }));
}

export function describeMisses(misses: Miss[]): string {
  const quote = ({ name }: Miss): string => JSON.stringify(ellipsize(name, 100));
  const described = misses.slice(0, SUGGESTED_MISSES).map((miss) => {
    const nearest = miss.nearest.filter(({ length }) => length <= LONGEST_SUGGESTION);
    return `No symbol ${quote(miss)}${nearest.length > 0 ? `; nearest: ${nearest.join(', ')}` : ''}.`;
  });
  const others = misses.slice(SUGGESTED_MISSES);
  if (others.length > 0) described.push(`${others.length} more missed: ${others.map(quote).join(', ')}.`);
  return ellipsize(described.join(' '), LONGEST_DESCRIPTION);
}

export function symbolsNotFound(symbols: readonly OutlineSymbol[], names: string[]): KeyholeError {
  const missing = toMisses(symbols, names);
  const advice = missing.some(({ nearest }) => nearest.length > 0)
    ? ''
    : ' Grep for it, or ask the skeleton with a query.';
  return new KeyholeError('not_found', describeMisses(missing) + advice, { missing });
}

export function noSymbolsInLanguage(file: FileRef): KeyholeError {
  return new KeyholeError(
    'unsupported',
    `Keyhole does not know the language of ${file.label}, so it has no symbols. Use grep and line ranges.`,
  );
}
