import assert from 'node:assert/strict';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { pathOf } from '../../../src/outline/model';
import { useWorkspace } from '../../support/workspace';
import { read, repeat, SEED } from './support';

const { map: anyMap } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, fc.string(), fc.integer(), fc.boolean(), tie('map'), tie('array')),
  map: fc.dictionary(fc.string(), tie('value'), { maxKeys: 4, noNullPrototype: true }),
  array: fc.array(tie('value'), { maxLength: 3 }),
}));

const pathsIn = (value, parents = []) =>
  Object.entries(typeof value === 'object' ? value : {}).flatMap(([key, inner]) => {
    const path = [...parents, Array.isArray(value) ? `[${key}]` : key];
    return [path, ...pathsIn(inner, path)];
  });

function tomlValue(value) {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(', ')}]`;
  return typeof value === 'object' ? `{${tomlPairs(value).join(', ')}}` : JSON.stringify(value);
}
const tomlPairs = (map) => Object.entries(map).map(([key, value]) => `${JSON.stringify(key)} = ${tomlValue(value)}`);

const WRITERS = [
  ['json', 'minified', (map) => JSON.stringify(map)],
  ['json', 'indented', (map) => JSON.stringify(map, null, '\t')],
  ['yaml', 'in blocks', (map) => stringify(map, { indentSeq: false })],
  ['yaml', 'in brackets', (map) => stringify(map, { collectionStyle: 'flow' })],
  ['toml', 'inline', (map) => tomlPairs(map).join('\n')],
];

describe('the keys of data files', () => {
  const t = useWorkspace();
  const symbol = async (path, address) => (await t.ok('symbol', { path, symbols: [address] })).symbols;
  const needs = async (path, address) => (await symbol(path, address))[0].uses.map((used) => used.address);

  for (const [format, style, write] of WRITERS) {
    it(`are exactly those of any value, in ${format} ${style}`, () =>
      fc.assert(
        fc.property(anyMap, (map) => {
          const { symbols, faulty } = read(format, write(map));
          assert.deepEqual([symbols.map((key) => pathOf(symbols, key)), faulty], [pathsIn(map), []]);
        }),
        { seed: SEED, numRuns: 200 },
      ));
  }

  it('answer to quoted segments, tails, and the names that items give themselves', async () => {
    const path = t.file('a.json', '{"a.b": 1, "a": {"b": 2}, "steps": [{"name": "lint", "run": "x"}]}');
    for (const [address, content] of [
      ['"a.b"', '"a.b": 1'],
      ['"a"."b"', '"b": 2'],
      ['steps[0].run', '"run": "x"'],
      ['steps.lint.run', '"run": "x"'],
      ['run', '"run": "x"'],
    ])
      assert.deepEqual(
        (await symbol(path, address)).map((found) => found.content),
        [content],
        address,
      );
  });

  it('answer to the key paths of jq, JSONPath and JSON Pointer', async () => {
    const path = t.file('a.yaml', 'paths:\n  /a.b:\n    200: [x, y]\n');
    for (const address of ['.paths["/a.b"]."200"[1]', "$.paths['/a.b'].200.1", '#/paths/~1a.b/200/1'])
      assert.equal((await symbol(path, address))[0].content, 'y', address);
    await t.fails('not_found', 'symbol', { path, symbols: ['#/paths/~1a.b/200/2'] });
  });

  it('answer to a TOML table that is only implied', async () => {
    const path = t.file('a.toml', '[tool.poetry.scripts]\n[other]\n[tool.ruff]\n');
    const found = async (table) => (await symbol(path, table)).map(({ address }) => address);
    assert.deepEqual(await found('tool.poetry'), ['tool.poetry.scripts']);
    assert.deepEqual(await found('tool'), ['tool.poetry.scripts', 'tool.ruff']);
  });

  it('name the item that a match of grep lies in', async () => {
    const path = t.file(
      'Cargo.lock',
      repeat(50, (index) => `[[package]]\nname = "p${index}"\nv = ${index}\n`).join(''),
    );
    assert.match(await t.text('grep', { path, pattern: 'v = 17' }), /\n@@ package\[17\] 52-54 p17\n/);
  });

  it('stand under an index in a YAML file of several documents', () => {
    const { rows, symbols } = read('yaml', '---\nkind: Service\nmetadata: {name: web}\n---\n---\nkind: Job\n');
    assert.deepEqual(rows.slice(0, 2).concat(rows.slice(-2)), ['[0] 1-3', '[0].kind 2-2', '[1] 5-6', '[1].kind 6-6']);
    assert.equal(symbols[0].signature, '[0] Service web');
  });

  it('label the matches of grep, also on one line', async () => {
    for (const [name, text] of [
      ['a.json', '{"x": {"a": 1}, "db": {"host": "needle"}}'],
      ['a.yaml', 'x: 1\ndb:\n  host: needle\n'],
      ['a.toml', 'x = 1\n[db]\nhost = "needle"\n'],
    ]) {
      const { matches } = await t.ok('grep', { path: t.file(name, text), pattern: 'needle' });
      assert.equal(matches[0].symbol.address, 'db.host', name);
    }
  });

  it('fold small values in a large file, which within opens', async () => {
    const services = repeat(30, (index) => `  s${index}:\n    image: web\n    port: 80\n`).join('');
    const path = t.file('a.yaml', `version: 3\nservices:\n${services}`);
    assert.match(await t.text('skeleton', { path }), /\n1 version: 3\n2-92 services \{30 keys\}\n 3-5 s0\n 6-8 s1\n/);
    assert.match(await t.text('skeleton', { path, within: 's1' }), /\n7 image: web\n8 port: 80$/);
  });

  it('use the latest anchor above an alias, and nothing that only looks like an alias', async () => {
    const text = 'a: &x 1\nb: [*x]\nc: &x {k: 2}\nd:\n  <<: *x\ne: "*x"\nf: ls *x\ng: |\n  h: *x\n';
    const path = t.file('a.yaml', text);
    const used = await Promise.all([...'bdefg'].map((key) => needs(path, key)));
    assert.deepEqual(used, [['a'], ['c'], [], [], []]);
    assert.deepEqual((await symbol(path, 'c'))[0].used_by, ['d']);
  });

  it('use what a local $ref points to, and inline it through a cycle', async () => {
    const schema = {
      order: { allOf: [{ $ref: '#/defs/a~1b%20c' }, { $ref: 'other.json#/list' }, { $ref: '#/absent' }] },
      defs: { 'a/b c': { $ref: '#/list/0' } },
      list: [{ items: { $ref: '#/order' } }],
    };
    for (const path of [t.file('a.json', JSON.stringify(schema, null, 1)), t.file('a.yaml', stringify(schema))]) {
      assert.deepEqual(await needs(path, 'order'), ['defs.a/b c']);
      assert.deepEqual((await symbol(path, 'list[0]'))[0].used_by, ['defs.a/b c']);
      assert.match(await t.text('symbol', { path, symbols: ['order'], helpers: 'inline' }), /#\/list\/0[^]*#\/order/);
    }
  });
});
