import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { callError, callText, makeFile, replacing, setSetting } from '../support';

describe('an untrusted workspace', () => {
  before(() => assert.equal(vscode.workspace.isTrusted, false));

  it('can be read', async () => {
    const path = 'src/cart.ts';
    assert.match(await callText('skeleton', { path }), /class Cart/);
    assert.match(await callText('symbol', { path, symbols: ['priceOf'] }), /line\.product\.price/);
    assert.match(await callText('lines', { path, limit: 1 }), /from '\.\/money'/);
    assert.match(await callText('grep', { path, pattern: 'padEnd' }), /padEnd\(32\)/);
  });

  it('cannot be edited, whatever the setting', async () => {
    await setSetting('keyhole.edits', 'auto');
    const file = makeFile('a.txt', 'old\n');
    assert.match((await callError('denied', 'edit', replacing(file.name, 'old', 'new'))).message, /trust/i);
    assert.equal(file.text(), 'old\n');
  });
});
