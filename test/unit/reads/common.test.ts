import assert from 'node:assert/strict';
import fs from 'node:fs';
import { useWorkspace } from '../../support/workspace';

const CALLS = { skeleton: {}, symbol: { symbols: ['total'] }, lines: {}, grep: { pattern: 'return' } };
const source = (name) => `function ${name}() {\n  return '山\u2028\f';\n}\n`;

describe('every read tool', () => {
  const t = useWorkspace();

  for (const [tool, input] of Object.entries(CALLS)) {
    it(`${tool} has the common fields, and the rev of the text`, async () => {
      const { rev } = await t.ok('lines', { path: t.file('other.txt', source('total')), limit: 0 });
      const path = t.file('a.js', source('total'));
      const reply = await t.ok(tool, { path, ...input });
      const expected = { path, rev, total_lines: 3, encoding: 'utf-8', unsaved: false, warnings: [], next: null };
      assert.deepEqual(reply, { ...reply, ...expected });
      assert.ok(reply.size_bytes > 0 && reply.est_tokens > 0);
      assert.ok((await t.text(tool, { path, ...input })).startsWith(`${path} rev ${rev}`));
    });

    it(`${tool} shows no mark and no CR`, async () => {
      const plain = await t.text(tool, { path: t.file('a.js', source('total')), ...input });
      for (const ending of ['\r\n', '\r']) {
        const path = t.file('a.js', `\ufeff${source('total').replaceAll('\n', ending)}`);
        assert.deepEqual((await t.text(tool, { path, ...input })).split('\n').slice(1), plain.split('\n').slice(1));
      }
    });

    it(`${tool} sees a change that keeps the size and time of the file`, async () => {
      const path = t.file('a.js', source('other') + source('total'));
      const backdate = () => fs.utimesSync(t.abs(path), 1e9, 1e9);
      backdate();
      const before = await t.text(tool, { path, ...input });
      t.write(path, source('total') + source('other'));
      backdate();
      const after = await t.text(tool, { path, ...input });
      assert.notDeepEqual(after.split('\n').slice(1), before.split('\n').slice(1));
    });
  }
});
