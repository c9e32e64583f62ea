import assert from 'node:assert/strict';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import * as vscode from 'vscode';
import { callError, callJson, callParts, callText, makeFile, numberedLines, TOOLS, workspaceFile } from '../support';

const CART = 'src/cart.ts';

describe('the packaged tools', () => {
  it('are all registered by the installed extension', () => {
    const names = vscode.lm.tools.map((tool) => tool.name).filter((name) => name.startsWith('keyhole_'));
    assert.deepEqual(names.sort(), Object.values(TOOLS).sort());
  });

  it('outline TypeScript, Python and Markdown', async () => {
    assert.match(await callText('skeleton', { path: CART }), /\d+-\d+ add\(product: Product, count = 1\): Line/);
    assert.match(await callText('skeleton', { path: 'reports/restock.py' }), /\d+-\d+ def shortfall\(self\) -> int/);
    assert.match(await callText('skeleton', { path: 'notes/shop.md' }), /\d+-\d+ .*Coupons/);
  });

  it('read a symbol with what it uses', async () => {
    const [symbol] = (await callJson('symbol', { path: CART, symbols: ['Cart.totals'] })).symbols;
    assert.equal(
      symbol.content,
      workspaceFile(CART)
        .text()
        .split('\n')
        .slice(symbol.from - 1, symbol.to)
        .join('\n'),
    );
    assert.match(symbol.content, /^ {2}\/\*\* Adds up the bill[^]*\n {2}}$/);
    const used = symbol.uses.map(({ address }) => address);
    assert.deepEqual(used.sort(), [
      'Cart.coupon',
      'Cart.subtotal',
      'Cart.weight',
      'Totals',
      'discountFor',
      'shippingFor',
    ]);
  });

  it('read lines by a relative path, an absolute path or a URI', async () => {
    const file = makeFile('a b.txt', 'one\ntwo\nthree\n');
    const folderName = vscode.workspace.workspaceFolders[0].name;
    for (const path of [
      file.name,
      `${folderName}/${file.name}`,
      file.name.replace('/', '\\'),
      file.path,
      file.uri.toString(),
    ]) {
      assert.deepEqual((await callJson('lines', { path, from: 2, to: 2 })).ranges, [
        { from: 2, to: 2, content: 'two' },
      ]);
    }
  });

  it('label a match with its symbol', async () => {
    const { matches } = await callJson('grep', { path: CART, pattern: 'new Out\\w+', regex: true });
    assert.deepEqual(
      matches.map((match) => match.symbol.address),
      ['Cart.checkAvailable'],
    );
  });

  it('preview an edit', async () => {
    const before = workspaceFile(CART).text();
    const { diff, applied } = await callJson('edit', {
      path: CART,
      old_string: '= 4000',
      new_string: '= 5000',
      dry_run: true,
    });
    assert.match(diff, /^-.*= 4000;\n\+.*= 5000;$/m);
    assert.equal(applied, false);
    assert.equal(workspaceFile(CART).text(), before);
  });

  it('throw an error as text, and return it as JSON', async () => {
    await assert.rejects(callText('lines', { path: 'src/carts.ts' }), /cart\.ts/);
    await callError('not_found', 'lines', { path: 'src/carts.ts' });
    await callError('bad_input', 'lines', { path: CART, from: 'soon' });
    await callError('unsupported', 'lines', { path: 'src' });
  });
});

describe('a reply', () => {
  it('comes in parts of at most 8,000 bytes that end at a newline', async () => {
    const text = numberedLines(1000).replaceAll('file', 'fïlé 文');
    const parts = await callParts('lines', { path: makeFile('long.txt', text).name });
    assert.ok(parts.length >= 4);
    for (const part of parts) assert.ok(Buffer.byteLength(part) <= 8000);
    for (const part of parts.slice(0, -1)) assert.ok(part.endsWith('\n'));
    assert.ok(parts.join('').includes(text.trimEnd()));
  });

  it("keeps within the host's token budget, and says how to go on", async () => {
    const path = makeFile('long.txt', numberedLines(1000)).name;
    const options = { tokenizationOptions: { tokenBudget: 500, countTokens: async (text) => countTokens(text) } };
    for (const input of [{ path }, { path, max_tokens: 5000 }]) {
      const tokens = countTokens(await callText('lines', input, options));
      assert.ok(tokens > 250 && tokens <= 550, `${tokens} tokens`);
    }
    const { end_line, next } = await callJson('lines', { path }, options);
    assert.equal((await callJson('lines', { path, ...next })).start_line, end_line + 1);
  });
});

describe('a runaway regular expression', () => {
  const runaway = () => ({ path: makeFile('a.txt', `${'a'.repeat(60)}!\n`).name, pattern: '^(a+)+$', regex: true });
  const stillAnswers = async () => {
    assert.equal((await callJson('grep', { path: CART, pattern: 'pad(End)', regex: true })).total_matches, 1);
  };

  it('costs one call', async () => {
    await callError('timeout', 'grep', runaway());
    await stillAnswers();
  });

  it('can be cancelled', async () => {
    const source = new vscode.CancellationTokenSource();
    const outcome = callText('grep', runaway(), { cancellation: source.token }).catch((error) => error);
    await callText('lines', { path: CART, limit: 1 }); // by now the grep, sent first, has begun
    source.cancel();
    assert.match((await outcome).message, /cancel/i);
    await stillAnswers();
  });
});
