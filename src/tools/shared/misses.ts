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

export function toMisses(symbols: readonly OutlineSymbol[], names: string[]): Miss[] {
  return names.map((name, index) => ({
    name,
    nearest: index < SUGGESTED_MISSES ? nearestAddresses(symbols, name) : [],
  }));
}

export function describeMisses(misses: Miss[]): string {
  const described = misses.slice(0, SUGGESTED_MISSES).map(({ name, nearest }) => {
    return `No symbol ${JSON.stringify(ellipsize(name, 100))}${nearest.length > 0 ? `; nearest: ${nearest.join(', ')}` : ''}.`;
  });
  const more = misses.length - described.length;
  return described.join(' ') + (more > 0 ? ` ${more} more names missed too.` : '');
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
