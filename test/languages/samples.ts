import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { DIST } from '../support/workspace';

export const LANGUAGES = JSON.parse(fs.readFileSync(path.join(DIST, 'grammars/index.json'), 'utf8'));

/** Every language has `samples/<id>/sample.<extension>`, and beside it `snapshot.txt`. */
export function sampleOf(id) {
  const folder = path.join(__dirname, 'samples', id);
  const name = fs.existsSync(folder) && fs.readdirSync(folder).find((file) => file.startsWith('sample.'));
  assert.ok(name, `${id} has no sample in ${folder}`);
  return { name, text: fs.readFileSync(path.join(folder, name), 'utf8'), snapshot: path.join(folder, 'snapshot.txt') };
}

let calls = 0;

/** Texts with one `key` are parsed incrementally. */
export function outlineOf(t, language, text, key = `fresh ${calls++}`) {
  return t.services.analyzer.outline({ key, language, text, rev: key + text });
}
