import assert from 'node:assert/strict';
import { outlineOf } from '../../../src/tools/open';
import { startCall } from '../../../src/tools/run';
import { matching, nestBlocks, pagesOf, sorted, stableKeys } from '../../../src/hosts/vscode/skeleton/arrange';
import { describeRanges } from '../../../src/hosts/vscode/commands/line-ranges';
import { rangeLinks } from '../../../src/hosts/vscode/replies/links';
import { holderName, shortLabel } from '../../../src/hosts/vscode/symbols/labels';
import { useWorkspace } from '../../support/workspace';

describe('the skeleton as the editor shows it', () => {
  const t = useWorkspace();

  async function symbolsOf(name, text) {
    const call = startCall(t.services);
    const file = await call.workspace.resolve(t.file(name, text), 'read');
    return (await outlineOf(call, file, { rev: file.key, text })).outline.symbols;
  }

  for (const [code, label] of [
    ['export async function add(item: Item, count = 1): Promise<Line> {}', 'add(item, count)'],
    ['function reconcile(previous, next, options, report) {}', 'reconcile(previous, next, …)'],
    ['function checkForMissingMandatoryOptions(command) {}', 'checkForMissingMandatoryOptions(…)'],
    ['function checkForMissingMandatoryOptions() {}', 'checkForMissingMandatoryOptions()'],
    ['function check({ product, count }: Line) {}', 'check({…})'],
    ['const t = (key: string) => key;', 't(key)'],
    ['export const LIMIT: Cents = 4000;', 'LIMIT: Cents'],
    ['class AnExceedinglyLongClassNameIndeed extends Base {}', 'AnExceedinglyLongClassNameIndeed'],
  ]) {
    it(`labels a row ${label}`, async () => assert.equal(shortLabel((await symbolsOf('a.ts', code))[0]), label));
  }

  it('names a receiver always, and a parent only for a symbol that stands apart from it', async () => {
    const code = await symbolsOf('a.ts', 'class Cart { add(item) {} }');
    const go = await symbolsOf('a.go', 'package a\nfunc (c *Cart) Add(item Item) {}\n');
    const holders = (all) => [false, true].map((standsApart) => holderName(all, all.at(-1), standsApart));
    assert.deepEqual([...holders(code), ...holders(go)], ['', 'Cart', 'Cart', 'Cart']);
    assert.equal(shortLabel(go.at(-1)), 'Add(item Item)');
  });

  it('nests blocks by their depth', () => {
    const shape = (trees) => trees.map(({ from, inner }) => (inner.length > 0 ? [from, shape(inner)] : from));
    const blocks = [0, 1, 2, 1, 0, 1].map((depth, index) => ({ depth, from: index + 1 }));
    assert.deepEqual(shape(nestBlocks(blocks)), [
      [1, [[2, [3]], 4]],
      [5, [6]],
    ]);
  });

  for (const [typed, meaning] of [
    ['10-20,100', 'lines 10-20, 100'],
    ['10-20,', 'lines 10-20'],
    ['10 - 20 30; L40-L41', 'lines 10-20, 30, 40-41'],
    ['140-', 'lines 140-end'],
    ['140-999, 2000', 'lines 140-end'],
    ['7', 'line 7'],
    ['1,3,5,7,9', 'lines 1, 3, 5 and 2 more'],
  ]) {
    it(`reads "${typed}" as ${meaning}`, () => assert.equal(describeRanges(typed, 145), meaning));
  }

  it('refuses ranges that are past the end, backwards, or no ranges', () => {
    assert.throws(() => describeRanges('146-', 145), /has 145 lines/);
    assert.throws(() => describeRanges('1,200-1,300', 5000), /200-1 ends before it starts/);
    assert.throws(() => describeRanges('nine', 145), /"nine" is not a range/);
  });

  it('keys twins apart, and the same after lines are added above', async () => {
    const keysOf = async (text) => [...stableKeys(await symbolsOf('a.md', text), ({ name }) => [name]).values()];
    const keys = await keysOf('# A\n# A\n# A1\n');
    assert.equal(new Set(keys).size, 3);
    assert.deepEqual(await keysOf('\n\n# A\n\n# A\n# A1\n'), keys);
  });

  it('sorts names as people do, and filters on every word in any case', async () => {
    const symbols = await symbolsOf('a.md', '# step 10\n# Step 9\n# apple\n');
    const names = (some) => some.map(({ name }) => name);
    assert.deepEqual(names(sorted(symbols, 'name', () => 0)), ['apple', 'Step 9', 'step 10']);
    assert.deepEqual(names(matching(symbols, '9 STEP')), ['Step 9']);
  });

  it('deals any long list into a short list of pages that loses nothing', () => {
    assert.equal(pagesOf(new Array(300).fill(0)), undefined);
    for (const length of [301, 11_000, 60_001, 100_000]) {
      const items = Array.from({ length }, (_, index) => index);
      const pages = pagesOf(items);
      assert.ok(pages.length > 1 && pages.length <= 300);
      assert.deepEqual(pages.flat(), items);
    }
  });

  it('links the ranges of a skeleton, and no other number', async () => {
    const path = t.file('2024 12.ts', 'class A {\n  m(x = 5) {\n  }\n}\n\nconst = = ;\n\nfunction f() {}\n');
    const text = await t.text('skeleton', { path });
    const links = rangeLinks(text);
    assert.deepEqual(
      links.map(({ line, start, end }) => text.split('\n')[line].slice(start, end)),
      ['6', '1-4', '2-3', '8'],
    );
    assert.deepEqual(links[2].target, { from: 2, to: 3 });
  });
});
