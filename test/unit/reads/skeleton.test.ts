import assert from 'node:assert/strict';
import { flatten, useWorkspace } from '../../support/workspace';
import { functions, nextInText, rows, times } from './support';

const CART = `import fs from 'node:fs';

/** Holds items. Is cheap. */
export class Cart {
  owner: string;
  add(item: string, count = 1): number {
    return count;
  }
}
function checkout(cart: Cart) {}
`;

describe('keyhole_file_skeleton', () => {
  const t = useWorkspace();
  const body = async (input) => (await t.text('skeleton', input)).split('\n').slice(1);

  it('gives one row per symbol, with docs on request', async () => {
    const path = t.file('a.ts', CART);
    const expected = [
      '1 imports: node:fs',
      '3-9 export class Cart',
      ' 6-8 add(item: string, count = 1): number',
      '10 function checkout(cart: Cart)',
    ];
    assert.deepEqual(await body({ path }), expected);
    assert.deepEqual(await body({ path, docs: true }), expected.with(1, '3-9 export class Cart // Holds items.'));
  });

  it('shows fields within a symbol, and names what a range cuts through', async () => {
    const path = t.file('a.ts', CART);
    assert.deepEqual(
      (await t.symbols({ path, within: 'Cart' })).map(({ name }) => name),
      ['owner', 'add'],
    );
    assert.deepEqual(await body({ path, within: '7-99' }), [
      'Reaching outside the range: Cart 3-9, Cart.add 6-8',
      '10 function checkout(cart: Cart)',
    ]);
    assert.match((await t.fails('not_found', 'skeleton', { path, within: 'Carts' })).message, /nearest: Cart/);
  });

  it('shortens signatures before it drops names, and counts what it drops', async () => {
    const path = t.file('a.ts', functions(60));
    const shortened = await t.ok('skeleton', { path, max_tokens: 650 });
    assert.equal(shortened.omitted, 0);
    const [, call] = /Full ones: e\.g\. (.*)\]$/.exec(await t.text('skeleton', { path, max_tokens: 650 }));
    assert.match((await t.symbols({ path, ...JSON.parse(call) }))[0].signature, /second: string/);

    const folded = await t.ok('skeleton', { path, max_tokens: 200 });
    assert.equal(flatten(folded.symbols).length + folded.omitted, 60);
    assert.equal((await t.symbols({ path, ...folded.next, max_tokens: 9000 })).length, folded.omitted);
    assert.match(await t.text('skeleton', { path, max_tokens: 200 }), /symbols folded, signatures shortened/);
  });

  it('keeps the large functions of a bundle, not the one-line exports that it starts with', async () => {
    const getters = Array.from({ length: 4000 }, (_, n) => `  name${n}: () => name${n},\n`).join('');
    const large = ['scan', 'check'].map((name) => `function ${name}() {\n${'  step();\n'.repeat(20)}}\n`).join('');
    const path = t.file('a.js', `share({\n${getters}});\n${large}`);
    const names = (await t.symbols({ path })).map(({ name }) => name);
    assert.deepEqual(names.slice(-2), ['scan', 'check']);
  });

  it('gives the call for more matches of a query', async () => {
    const input = { path: t.file('a.ts', functions(30)), query: 'step' };
    const first = await t.symbols(input);
    const second = await t.symbols({ ...input, ...nextInText(await t.text('skeleton', input)) });
    assert.equal(new Set([...first, ...second].map(({ name }) => name)).size, 20);
    assert.deepEqual((await t.ok('skeleton', input)).next, { query: 'step', offset: 10 });
  });

  it('pages in order from an offset, and says where a page starts', async () => {
    const path = t.file('a.ts', CART);
    assert.deepEqual(await body({ path, offset: 1 }), [
      'Starts inside Cart 3-9',
      '6-8 add(item: string, count = 1): number',
      '10 function checkout(cart: Cart)',
    ]);
    assert.deepEqual(await body({ path, offset: 3 }), ['offset is past the end of 3 symbols.']);
  });

  it('tells a range past the end from one without symbols', async () => {
    const path = t.file('a.ts', CART);
    assert.deepEqual(await body({ path, within: '50-60' }), ['The file ends at line 10.']);
    assert.match((await body({ path, within: '1-2' }))[0], /^No symbols are inside/);
  });

  const IMPORTS = {
    'leave out those of a nested module or function': [
      'a.rs',
      'use a::A;\n// why\n#[cfg(unix)]\nuse b::B;\nfn f() {\n  use c::C;\n}\nmod tests {\n  use d::D;\n}\n',
      ['1-4 imports: a, b'],
    ],
    'end at a declaration': [
      'a.js',
      "const a = require('a');\nfunction f() {}\nconst b = require('b');\n",
      ['1 imports: a', '3 imports: b'],
    ],
    'end at a statement, but not at a guard': [
      'a.py',
      'import a\ntry:\n    import b\nexcept ImportError:\n    import c\nsetup()\nimport d\ndef f(): pass\n',
      ['1-5 imports: a, b, c', '7 imports: d'],
    ],
    'include those of a namespace that holds the file': [
      'a.php',
      '<?php\nnamespace Shop;\nuse Money\\Euro;\nclass Cart {}\n',
      ['3 imports: Money'],
    ],
    'are few, however scattered the imports': [
      'a.js',
      times(5, (index) => `import 'm${index}';\nfunction f${index}() {}\n`).join(''),
      ['1 imports: m0', '3 imports: m1', '5 imports: m2; others at 7, 9'],
    ],
  };
  for (const [behaviour, [name, text, expected]] of Object.entries(IMPORTS)) {
    it(`has rows of imports that ${behaviour}`, async () => {
      const shown = await body({ path: t.file(name, text) });
      assert.deepEqual(
        shown.filter((row) => row.includes('imports:')),
        expected,
      );
    });
  }

  it('lists lines that did not parse', async () => {
    assert.match((await body({ path: t.file('a.ts', 'function a() {}\n\nconst = = 1;\n') }))[0], /^Did not parse: 3$/);
  });

  it('previews a file that it cannot outline', async () => {
    assert.deepEqual(await body({ path: t.file('a.js', '') }), ['This file has no symbols. It is empty.']);
    const preview = await body({ path: t.file('a.xyz', rows(50)) });
    assert.deepEqual(preview.slice(-2), ['row 20', '[More: keyhole_read_lines {"from":21}, or keyhole_grep_file.]']);
  });
});
