import { EVERYTHING, flatten, Keyhole, UNLIMITED, type SkeletonSymbol } from './keyhole';
import { label, type Source } from './source';
import { tokens } from './tokens';

export interface Skeleton {
  source: Source;
  symbols: SkeletonSymbol[];
  /** Tokens of the file, of its complete skeleton, and of its skeleton at the default budget. */
  whole: number;
  complete: number;
  budgeted: number;
}

/** A file that Keyhole refuses, or finds no symbol in, counts as nothing found and nothing saved. */
export async function measureSkeletons(sources: Source[]): Promise<Skeleton[]> {
  const unlimited = new Keyhole(UNLIMITED);
  const standard = new Keyhole();
  const skeletons: Skeleton[] = [];
  for (const source of sources) {
    const whole = tokens(source.text);
    const { error, symbols } = await unlimited.json('file_skeleton', source, EVERYTHING);
    if (error) console.log(`Refused: ${label(source)}: ${error.message}`);
    const failed = error || !symbols.length;
    skeletons.push({
      source,
      symbols: error ? [] : flatten(symbols),
      whole,
      complete: failed ? whole : tokens(await unlimited.text('file_skeleton', source, EVERYTHING)),
      budgeted: failed ? whole : tokens(await standard.text('file_skeleton', source)),
    });
  }
  await Promise.all([unlimited.dispose(), standard.dispose()]);
  return skeletons;
}
