// A temporary folder with the real tools on it, workers included. `npm run build` must have run.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { createStandalone } from '../../src/hosts/standalone';

export const DIST = path.resolve(__dirname, '../../dist');

const TOOL_NAMES = {
  skeleton: 'keyhole_file_skeleton',
  symbol: 'keyhole_read_symbol',
  lines: 'keyhole_read_lines',
  grep: 'keyhole_grep_file',
  edit: 'keyhole_edit_file',
  search: 'keyhole_search',
};

export const flatten = (symbols) => symbols.flatMap((symbol) => [symbol, ...flatten(symbol.children)]);

/** Call it inside `describe`: the folder and the workers last as long as that suite. */
export function useWorkspace(options = {}) {
  let keyhole;
  let files = 0;
  const t = {
    root: '',
    get services() {
      return keyhole.services;
    },
    abs: (file) => path.join(t.root, file),
    disk: (file) => fs.readFileSync(t.abs(file), 'utf8'),
    write: (file, content) => fs.writeFileSync(t.abs(file), content),
    /** Makes a file in a folder of its own, and gives its relative path. */
    file(name, content) {
      const file = `f${files++}/${name}`;
      fs.mkdirSync(path.dirname(t.abs(file)), { recursive: true });
      t.write(file, content);
      return file;
    },
    text: (tool, input, callOptions = {}) => keyhole.call(TOOL_NAMES[tool], input, callOptions),
    json: async (tool, input, callOptions = {}) =>
      JSON.parse(await t.text(tool, { ...input, format: 'json' }, callOptions)),
    async ok(tool, input, callOptions = {}) {
      const reply = await t.json(tool, input, callOptions);
      assert.equal(reply.error, undefined, reply.error?.message);
      return reply;
    },
    async fails(code, tool, input, callOptions = {}) {
      const reply = await t.json(tool, input, callOptions);
      assert.equal(reply.error?.code, code, JSON.stringify(reply).slice(0, 400));
      return reply.error;
    },
    symbols: async (input) => flatten((await t.ok('skeleton', input)).symbols),
  };
  before(() => {
    t.root = path.join(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'keyhole-'))), 'workspace');
    fs.mkdirSync(t.root);
    keyhole = createStandalone({ roots: [t.root], distDir: DIST, ...options });
  });
  after(async () => {
    await keyhole.dispose();
    fs.rmSync(path.dirname(t.root), { recursive: true, force: true });
  });
  return t;
}
