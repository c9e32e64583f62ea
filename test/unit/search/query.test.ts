import assert from 'node:assert/strict';
import { useWorkspace } from '../../support/workspace';

const SOURCE = `
const limit = 10;
/** Retries with growing pauses. */
function backoff() {}
function removeItem(item) {}
function deleteItem(item) {}
function loadConfig() {}
function parseHTMLNode() {}
class Cart {
  reprice() {
    applyCoupon();
  }
}
function withinLimit(limit, count) {
  const left = limit - count;
  report(left);
  return left > 0;
}
`;

describe('a query', () => {
  const t = useWorkspace();
  const ranked = async (query) =>
    (await t.symbols({ path: t.file('a.js', SOURCE), query })).map(({ address }) => address);

  it('finds words of the doc comment, in any inflection', async () => {
    assert.deepEqual(await ranked('retry pause'), ['backoff']);
  });

  it('splits names into words', async () => {
    assert.deepEqual(await ranked('html'), ['parseHTMLNode']);
  });

  it('credits a body to the method, not to its class', async () => {
    assert.deepEqual(await ranked('coupons'), ['Cart.reprice']);
  });

  it('knows an abbreviation', async () => {
    assert.deepEqual(await ranked('configuration'), ['loadConfig']);
  });

  it('ranks a synonym, below the word itself', async () => {
    assert.deepEqual(await ranked('delete'), ['deleteItem', 'removeItem']);
    assert.deepEqual(await ranked('remove'), ['removeItem', 'deleteItem']);
  });

  it('puts the symbol of that very name first', async () => {
    assert.deepEqual(await ranked('limit'), ['limit', 'withinLimit']);
  });

  it('finds nothing for words that no symbol has', async () => {
    assert.deepEqual(await ranked('zebra'), []);
  });
});
