import assert from 'node:assert/strict';
import fc from 'fast-check';
import { assembleOutline } from '../../src/outline/assemble';
import { findSymbols } from '../../src/outline/lookup';
import { Lines } from '../../src/text/lines';
import { useWorkspace } from '../support/workspace';
import { sampleOf } from './samples';

/** Language, then each address with the first lines of the symbols that it selects in the sample. */
const SELECTED = {
  typescript: {
    total: [47],
    'Cart > total': [47],
    'Cart::total': [47],
    'Cart#total': [47],
    'total()': [47],
    ':50': [47],
    draw: [30, 54],
    'draw:54': [54],
    'class Cart': [34],
    '"Geo"."area"': [59],
  },
  javascript: {
    'Queue.prototype.push': [16],
    drain: [23],
    '#secret': [51],
    'default#secret': [51],
    'set size': [55],
    'queue > drains': [59],
  },
  markdown: {
    'Install v1.2': [7],
    '## **Install** v1.2': [7],
    'Guide.Use': [17],
    'C#': [15],
    Log: [22, 24],
    'Log:24': [24],
  },
  python: { 'Cart.total': [37], 'self.items': [45], 'def pad': [16] },
  go: { '(*Cart).Total': [29], '(c *Cart[T]) Total': [29], 'Cart.Clear': [38] },
  rust: {
    'Cart::total': [25],
    'Cart<T>::sum': [33],
    Cart: [8, 24, 42],
    'struct Cart': [8],
    'impl Display for Cart': [42],
    '<Cart as Display>::fmt': [43],
    'Debug::fmt': [49],
    'square!': [58],
  },
  java: { 'Cart.total': [17, 25], 'Cart#total(int, int)': [25], 'total(List<String>)': [17], 'Cart.size()': [29] },
  c: { total: [27], 'struct cart_s': [14], Cart: [14] },
  cpp: {
    'Cart::total': [17, 31],
    'shop::Cart<T>::at': [18],
    'Cart::operator==': [19],
    'tax(int)': [28],
    Taxes: [45],
    'Cart::~Cart': [16, 40],
  },
  csharp: { 'Cart.Sum(int)': [36], 'Sum(string, int)': [38], 'Shop.Orders.Cart.Price': [26] },
  ruby: {
    'Cart#find': [17],
    'Cart.self.find': [12],
    'self.find': [12],
    'Shop::Cart.total': [21],
    'Cart.empty?': [36],
    'Shop::Orders::Line': [42],
  },
  php: { 'Cart::price': [32], '\\Shop\\Orders\\Cart::sum': [42], 'Cart->clear': [47], 'Cart::$items': [30] },
  kotlin: { 'Cart.create': [42], 'Cart.Companion.create': [42], 'String.slug': [52] },
  bash: { 'log::info': [26] },
};

describe('addresses', () => {
  const t = useWorkspace({ inMemory: true });
  const firstLines = async (path, address) =>
    (await t.ok('symbol', { path, symbols: [address], helpers: 'none' })).symbols.map(({ from }) => from);

  for (const [id, cases] of Object.entries(SELECTED)) {
    it(`read as users of ${id} write them`, async () => {
      const { name, text } = sampleOf(id);
      const path = t.file(name, text);
      for (const [address, lines] of Object.entries(cases))
        assert.deepEqual(await firstLines(path, address), lines, address);
    });
  }

  it('prefer a full address to a tail, and a literal name to a line or a separator', async () => {
    const path = t.file('a.md', '# a\n## b\n# b\n# a > b\n# b:3\n');
    assert.deepEqual(
      [await firstLines(path, 'b'), await firstLines(path, 'a > b'), await firstLines(path, 'b:3')],
      [[3], [4], [5]],
    );
  });

  it('tell twins on one line apart by column', async () => {
    const path = t.file('a.js', 'function a(){return 1}function a(){return 2}');
    const [, second] = await t.symbols({ path });
    const { symbols } = await t.ok('symbol', { path, symbols: [second.address] });
    assert.deepEqual([second.address, symbols.map(({ content }) => content)], ['a:1:32', ['function a(){return 2}']]);
  });

  it('select their symbol alone, whatever the names are', () => {
    const name = fc
      .array(fc.constantFrom('a', 'b', '.', ' > ', '::', ':1', ':2', '[0]', '"', '#', ' ', '-', '\\', '1'), {
        maxLength: 3,
      })
      .map((parts) => parts.join(''));
    const forest = fc.array(fc.record({ name, depth: fc.nat(2), newLine: fc.boolean() }), {
      minLength: 1,
      maxLength: 9,
    });
    const selectsAlone = (nodes, kind) => {
      let text = '';
      const open = [];
      const definitions = [];
      const closeTo = (depth) =>
        open
          .splice(depth)
          .reverse()
          .forEach((definition) => (definition.end = (text += ')').length));
      for (const node of nodes) {
        closeTo(node.depth);
        text += node.newLine ? '\n(' : '(';
        open.push({ name: node.name, kind, signature: '', start: text.length - 1, nameStart: text.length - 1, end: 0 });
        definitions.push(open.at(-1));
      }
      closeTo(0);
      const lines = new Lines(text);
      const { symbols } = assembleOutline('any', lines, { definitions });
      for (const symbol of symbols)
        assert.deepEqual(findSymbols(symbols, lines, symbol.address), [symbol], symbol.address);
    };
    fc.assert(fc.property(forest, fc.constantFrom('key', 'heading', 'call'), selectsAlone), {
      seed: 1,
      numRuns: Number(process.env.RUNS ?? 5000),
    });
  });
});
