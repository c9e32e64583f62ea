import assert from 'node:assert/strict';
import { flatten, useWorkspace } from '../../support/workspace';
import { functions, rows } from './support';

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
    assert.equal((await t.symbols({ path, within: folded.next.within })).length, folded.omitted);
  });

  it('gives the call for more matches of a query', async () => {
    const input = { path: t.file('a.ts', functions(30)), query: 'step' };
    const [, call] = /\[20 weaker matches\. More: (.*)\]$/.exec(await t.text('skeleton', input));
    assert.equal((await t.symbols({ ...input, ...JSON.parse(call) })).length, 30);
  });

  it('lists lines that did not parse', async () => {
    assert.match((await body({ path: t.file('a.ts', 'function a() {}\n\nconst = = 1;\n') }))[0], /^Did not parse: 3$/);
  });

  it('previews a file that it cannot outline', async () => {
    assert.deepEqual(await body({ path: t.file('a.js', '') }), ['This file has no symbols. It is empty.']);
    const preview = await body({ path: t.file('a.xyz', rows(50)) });
    assert.deepEqual(preview.slice(-2), ['row 20', '[More: keyhole_read_lines {"from":21}, or keyhole_grep_file.]']);
  });
});
