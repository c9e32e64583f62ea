import { KeyholeError } from '../../core/errors';
import { nearestAddresses } from '../../core/outline/lookup';
import type { OutlineSymbol } from '../../core/outline/model';
import type { FileRef } from '../../core/ports';
import { ellipsize } from '../../core/text/strings';
import { blindSpots, type Searched, whatItIs } from './miss-advice';

export interface Miss {
  name: string;
  nearest: string[];
  hint?: string;
}

/** Suggestions compare a name with every symbol, so a long list of misses gets them for its first few. */
const SUGGESTED_MISSES = 10;
const LONGEST_NAME = 100;
const LONGEST_SUGGESTION = 300;
const LONGEST_DESCRIPTION = 2000;

export function toMisses(symbols: readonly OutlineSymbol[], names: string[], searched?: Searched): Miss[] {
  return names.map((name, position) => {
    if (position >= SUGGESTED_MISSES) return { name, nearest: [] };
    const hint = searched && whatItIs(name.trim(), searched);
    return { name, nearest: nearestAddresses(symbols, name), hint };
  });
}

export function describeMisses(misses: Miss[]): string {
  const sentences = misses.slice(0, SUGGESTED_MISSES).map(describeMiss);
  const others = misses.slice(SUGGESTED_MISSES);
  if (others.length > 0) sentences.push(`${others.length} more missed: ${others.map(quotedName).join(', ')}.`);
  return ellipsize(sentences.join(' '), LONGEST_DESCRIPTION);
}

/** With `searched`, the error also tells what the names are instead. */
export function symbolsNotFound(symbols: readonly OutlineSymbol[], names: string[], searched?: Searched): KeyholeError {
  const missing = toMisses(symbols, names, searched);
  const sentences = [describeMisses(missing), ...(searched ? blindSpots(searched) : [])];
  const hasLead = missing.some(({ nearest, hint }) => nearest.length > 0 || hint);
  if (symbols.length === 0) sentences.push('This file has no symbols. Use keyhole_read_lines.');
  else if (!hasLead) sentences.push('Grep for it, or ask the skeleton with a query.');
  return new KeyholeError('not_found', sentences.join(' '), { missing });
}

function describeMiss(miss: Miss): string {
  const nearest = miss.nearest.filter(({ length }) => length <= LONGEST_SUGGESTION);
  const suggestions = nearest.length > 0 ? `; nearest: ${nearest.join(', ')}` : '';
  const sentence = `No symbol ${quotedName(miss)}${suggestions}.`;
  return miss.hint ? `${sentence} ${miss.hint}` : sentence;
}

function quotedName({ name }: Miss): string {
  return JSON.stringify(ellipsize(name, LONGEST_NAME));
}

export function noSymbolsInLanguage(file: FileRef): KeyholeError {
  return new KeyholeError(
    'unsupported',
    `Keyhole does not know the language of ${file.label}, so it has no symbols. Use grep and line ranges.`,
  );
}
