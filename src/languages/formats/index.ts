import type { Extraction } from '../../outline/assemble';
import type { Lines } from '../../text/lines';
import { type Data, toExtraction } from './data/extraction';

/** @param focus as in `SourceText` */
export type FormatReader = (lines: Lines, focus?: readonly string[]) => Extraction;

function dataFormat(read: (lines: Lines) => Data): FormatReader {
  return (lines, focus) => toExtraction(read(lines), lines, focus);
}

/** Readers for the languages that a library reads better than tree-sitter does. Each is loaded on first use. */
export const FORMATS: Record<string, () => Promise<FormatReader>> = {
  markdown: async () => (await import('./markdown')).readMarkdown,
  json: async () => dataFormat((await import('./json/read')).readJson),
  jsonc: async () => dataFormat((await import('./json/read')).readJsonWithComments),
  jsonl: async () => dataFormat((await import('./json/read')).readJsonLines),
  yaml: async () => dataFormat((await import('./yaml/read')).readYaml),
  toml: async () => dataFormat((await import('./toml/read')).readToml),
};
