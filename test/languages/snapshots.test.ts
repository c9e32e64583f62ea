// To write snapshots, run with UPDATE_SNAPSHOTS=1, then read the diff line by line.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { useWorkspace } from '../support/workspace';
import { LANGUAGES, outlineOf, sampleOf } from './samples';

describe('each language’s sample', () => {
  const t = useWorkspace();

  /** One line per symbol. Brackets mark those that a skeleton shows only under `within`. */
  async function describeSample(id, name, text) {
    const path = t.file(name, text);
    const { language, unparsed } = await t.ok('skeleton', { path });
    assert.deepEqual([language, unparsed], [id, []]);
    const lines = [];
    for (const { address, kind, from, to, signature, detail } of (await outlineOf(t, id, text)).symbols) {
      const [{ uses, imports }] = (await t.ok('symbol', { path, symbols: [address] })).symbols;
      const needs = [...uses.map((use) => use.address), ...imports.map((statement) => `«${statement}»`)];
      const row = `${from}-${to} ${detail ? `[${kind}]` : kind} ${address} | ${signature}`;
      lines.push(needs.length > 0 ? `${row} → ${needs.join(', ')}` : row);
    }
    return `${lines.join('\n')}\n`;
  }

  for (const { id } of LANGUAGES) {
    it(`${id} matches its snapshot, with any line ending`, async () => {
      const { name, text, snapshot } = sampleOf(id);
      if (process.env.UPDATE_SNAPSHOTS) fs.writeFileSync(snapshot, await describeSample(id, name, text));
      assert.ok(fs.existsSync(snapshot), `${snapshot} is missing. Write it with UPDATE_SNAPSHOTS=1.`);
      for (const ending of ['\n', '\r\n', '\r']) {
        const actual = await describeSample(id, name, text.replaceAll('\n', ending));
        assert.equal(actual, fs.readFileSync(snapshot, 'utf8'), JSON.stringify(ending));
      }
    });
  }
});
