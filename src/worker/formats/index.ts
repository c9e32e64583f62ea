import type { Extraction } from '../../core/outline/assemble';
import type { Lines } from '../../core/text/lines';

export type FormatReader = (lines: Lines) => Extraction;

/** Readers for the languages that a library reads better than tree-sitter does. Each is loaded on first use. */
export const FORMATS: Record<string, () => Promise<FormatReader>> = {
  markdown: async () => (await import('./markdown')).readMarkdown,
  json: async () => (await import('./json/read')).readJson,
  jsonc: async () => (await import('./json/read')).readJsonWithComments,
  jsonl: async () => (await import('./json/read')).readJsonLines,
  yaml: async () => (await import('./yaml/read')).readYaml,
  toml: async () => (await import('./toml/read')).readToml,
};
