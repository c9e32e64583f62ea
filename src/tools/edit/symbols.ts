import { KeyholeError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import { findSymbols } from '../../core/outline/lookup';
import type { OutlineSymbol } from '../../core/outline/model';
import type { FileRef } from '../../core/ports';
import type { Lines } from '../../core/text/lines';
import { formatRange } from '../../core/text/ranges';
import { noSymbolsInLanguage, symbolsNotFound } from '../shared/misses';
import { outlineOf } from '../shared/open';
import type { Call } from '../tool';

const LISTED_CANDIDATES = 20;

/** The symbols of one revision of a file, with `address` among them if it exists. */
export async function symbolsOf(
  call: Call,
  file: FileRef,
  revision: { rev: string; text: string },
  address: string,
): Promise<OutlineSymbol[]> {
  if (revision.text.length > LIMITS.parseBytes) {
    throw new KeyholeError(
      'too_large',
      `${file.label} is over the 16 MB limit for parsing. Edit it by old_string or anchors.`,
    );
  }
  const outlined = await outlineOf(call, file, revision, [address]);
  if (!outlined) throw noSymbolsInLanguage(file);
  return outlined.outline.symbols;
}

export function onlySymbol(symbols: OutlineSymbol[], lines: Lines, wanted: string): OutlineSymbol {
  const found = findSymbols(symbols, lines, wanted);
  if (found.length === 0) throw symbolsNotFound(symbols, [wanted]);
  // Several names of one statement are one target.
  if (found.every(({ start, end }) => start === found[0].start && end === found[0].end)) return found[0];
  const candidates = found.slice(0, LISTED_CANDIDATES).map(({ address, from, to }) => ({ address, from, to }));
  const listed = candidates.map((candidate) => `${candidate.address} (${formatRange(candidate)})`).join(', ');
  const others = found.length > candidates.length ? `, or ${wanted}:LINE` : '';
  const message = `${wanted} names ${found.length} symbols. Use one of: ${listed}${others}.`;
  throw new KeyholeError('ambiguous', message, { candidates });
}
