import type { SourceText } from '../../outline/analyzer';
import type { Extraction } from '../../outline/assemble';
import type { Lines } from '../../text/lines';

/** Finds the symbols of a language that has no tree-sitter grammar. */
export type Reader = (lines: Lines, source: Pick<SourceText, 'language' | 'focus'>) => Extraction;

/** `"format": "toml"` names the `read` of `toml/read.ts`. The bundler includes every such file; each runs on first use. */
export async function loadReader(format: string): Promise<Reader> {
  return ((await import(`./${format}/read.ts`)) as { read: Reader }).read;
}
