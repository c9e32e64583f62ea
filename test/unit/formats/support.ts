import { assembleOutline } from '../../../src/outline/assemble';
import { Lines } from '../../../src/text/lines';
import { read as unknown } from '../../../src/languages/formats/approximate/read';
import { read as css } from '../../../src/languages/formats/css/read';
import { read as html } from '../../../src/languages/formats/html/read';
import { read as json } from '../../../src/languages/formats/json/read';
import { read as toml } from '../../../src/languages/formats/toml/read';
import { read as xml } from '../../../src/languages/formats/xml/read';
import { read as yaml } from '../../../src/languages/formats/yaml/read';

const READERS = {
  json,
  jsonc: json,
  jsonl: json,
  yaml,
  toml,
  xml,
  unknown,
  css,
  scss: css,
  less: css,
  html,
  vue: html,
  svelte: html,
  astro: html,
};

export const SEED = 20261225;

/** Reads `text` in this thread. `rows` has each symbol's address and lines, `faulty` the lines that did not parse. */
export function read(format, text) {
  const lines = new Lines(text);
  const reading = READERS[format](lines, { language: format });
  const outline = assembleOutline(format, lines, reading);
  return {
    ...outline,
    doubts: reading.doubts,
    rows: outline.symbols.map(({ address, from, to }) => `${address} ${from}-${to}`),
    faulty: outline.faults.map(({ start }) => lines.lineAt(start)),
  };
}

export const repeat = (count, item) => Array.from({ length: count }, (_, index) => item(index));
