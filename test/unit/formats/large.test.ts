import assert from 'node:assert/strict';
import { LIMITS } from '../../../src/base/limits';
import { useWorkspace } from '../../support/workspace';
import { read, repeat } from './support';

const RECORDS = 40_000;

describe('large data files', () => {
  const t = useWorkspace();
  const contents = async (path, ...symbols) =>
    (await t.ok('symbol', { path, symbols })).symbols.map(({ content }) => content.trim());

  it('show a sample of a long map or array, and what follows it', async () => {
    const packages = Object.fromEntries(repeat(500, (index) => [`p${index}`, { version: '1' }]));
    for (const [name, text] of [
      ['a.json', JSON.stringify({ packages, last: 1 }, null, 2)],
      ['a.json', JSON.stringify({ packages, last: 1 })],
      ['a.yaml', `packages:\n${repeat(500, (index) => `  p${index}:\n    version: 1\n`).join('')}last: 1\n`],
      ['Cargo.lock', `${repeat(500, (index) => `[[packages]]\nname = "p${index}"\n`).join('')}[last]\n`],
    ]) {
      const path = t.file(name, text);
      assert.match(await t.text('skeleton', { path }), /packages .500 \w+.\n[^]* p9\b.*\n \S+ \[\+490\]\n\S+ last/);
      assert.match(await t.text('skeleton', { path, ...(await t.ok('skeleton', { path })).next }), /\bp10\b[^]*p99\b/);
      assert.equal((await t.ok('skeleton', { path, max_tokens: 20_000 })).omitted, 0);
    }
  });

  it('count a long array of plain values', async () => {
    const path = t.file('a.json', JSON.stringify({ data: repeat(120_000, (index) => index * 2) }));
    assert.match(await t.text('skeleton', { path }), /\n1 data \[120,000 items\]$/);
    assert.deepEqual(await contents(path, 'data[77777]'), ['155554']);
  });

  describe('with too many keys for one outline', () => {
    const records = repeat(RECORDS, (index) => ({ name: `user${index}`, mail: `${index}@example.org` }));
    const text = JSON.stringify(records, null, 1);
    const firstLineOf = (index) => 2 + 4 * index;

    it('fold to the true count and range, within the budget', async () => {
      const reply = await t.text('skeleton', { path: t.file('a.json', text) });
      assert.ok(reply.includes(`\n${firstLineOf(10)}-${firstLineOf(RECORDS) - 1} [+39,990]\n`), reply);
      assert.ok(reply.length < LIMITS.pageBytes);
    });

    it('give any key by its path, its item’s name or its line', async () => {
      const path = t.file('a.json', text);
      assert.deepEqual(await contents(path, '[31000].mail', 'user32000.mail', `:${firstLineOf(33_000) + 2}`), [
        '"mail": "31000@example.org"',
        '"mail": "32000@example.org"',
        '"mail": "33000@example.org"',
      ]);
    });

    it('open any range, and fold it up to its end', async () => {
      const last = firstLineOf(35_000) - 1;
      const within = `${firstLineOf(20_000)}-${last + 1}`;
      const { symbols, next } = await t.ok('skeleton', { path: t.file('a.json', text), within });
      assert.equal(symbols[0].address, '[20000]');
      assert.match(next.within, new RegExp(`-${last}$`));
    });

    it('label a match, and take an edit by that label', async () => {
      const path = t.file('a.json', JSON.stringify(records));
      const { rev, matches } = await t.ok('grep', { path, pattern: '"34567@' });
      assert.equal(matches[0].symbol.address, '[34567]');
      await t.ok('edit', { path, rev, edits: [{ symbol: '[34567]', new_string: 'null' }] });
      assert.equal(t.disk(path), JSON.stringify(records.with(34_567, null)));
    });
  });

  it('are read by indentation where YAML is too long to parse, and reads and edits say so', async () => {
    const text = `a: |\n${`  ${'x: '.repeat(500)}\n`.repeat(3000)}b:\n  - c: 1\n`;
    const { rows, warnings } = read('yaml', text);
    assert.deepEqual(rows, ['a 1-3001', 'b 3002-3003', 'b[0] 3003-3003', 'b[0].c 3003-3003']);
    assert.match(warnings[0], /syntax is not checked/);
    const edit = { path: t.file('a.yaml', text), old_string: 'c: 1', new_string: 'c: 2' };
    assert.match(await t.text('edit', edit), /syntax was not checked/);
  });

  it('are refused by name where TOML has too many values to parse', async () => {
    const path = t.file('a.toml', `a = [${'1,'.repeat(600_000)}]`);
    assert.match((await t.fails('too_large', 'skeleton', { path })).message, /500,000 values/);
  });
});
