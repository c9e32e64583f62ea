import { KeyholeError } from '../../base/errors';
import { isArrayItem } from '../../outline/addresses';
import { lineageOf, type OutlineSymbol, symbolAtLine, symbolAtOffset } from '../../outline/model';
import { printedAddress } from '../../replies/addresses';
import type { Lines } from '../../text/lines';
import type { LineRange } from '../../text/ranges';
import { Snapshot } from '../../text/snapshot';
import type { LineSource } from '../../text/source';
import type { FileRef } from '../../workspace/workspace';
import { isParsable, outlineOf } from '../open';
import type { Call } from '../tool';
import type { Hit } from './scan';

export interface Label extends LineRange {
  address: string;
  /** What an array item calls itself, since its index says nothing. */
  item?: string;
}

export type Labeller = (hit: Hit) => Label | undefined;

/** A longer line is taken for minified code, of which no one symbol owns a line. */
const LONGEST_OWNED_LINE = 240;

/** Labels are a courtesy: a file that cannot be outlined is still searched. */
export async function labellerOf(
  call: Call,
  file: FileRef,
  source: LineSource,
  hits: Hit[],
): Promise<Labeller | undefined> {
  if (!(source instanceof Snapshot) || !isParsable(source)) return undefined;
  try {
    const focus = hits.map(({ line, column }) => `:${line}:${column + 1}`);
    const symbols = (await outlineOf(call, file, source, focus))?.outline.symbols ?? [];
    return (hit) => {
      const symbol = ownerOf(hit, symbols, source.lines);
      if (!symbol) return undefined;
      const item = isArrayItem(symbol.name) ? symbol.aliases?.[0] : undefined;
      return { address: printedAddress(symbol, source.lines), from: symbol.from, to: symbol.to, item };
    };
  } catch (error) {
    if (!(error instanceof KeyholeError) || error.code === 'cancelled') throw error;
    call.warnings.add('The file could not be outlined, so matches name no symbols.');
    return undefined;
  }
}

function ownerOf({ line, column }: Hit, symbols: OutlineSymbol[], lines: Lines): OutlineSymbol | undefined {
  const innermost = symbolAtOffset(symbols, lines.start(line) + column);
  // A match in the indentation or a trailing comment lies outside the symbol that owns the line.
  const onLine = lines.line(line).length <= LONGEST_OWNED_LINE ? symbolAtLine(symbols, line) : undefined;
  const owner = onLine?.parent === (innermost?.index ?? -1) ? onLine : innermost;
  return lineageOf(symbols, owner).find(({ detail }) => !detail);
}
