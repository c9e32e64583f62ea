import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { afterTest, callError, callJson, openTabs, readText, replacing, setSetting, until } from '../support';
import { MemoryFiles } from '../support/memory-files';

describe('a virtual workspace folder', () => {
  const files = new MemoryFiles('memory');

  before(async () => {
    vscode.workspace.registerFileSystemProvider('memory', files, { isCaseSensitive: true });
    const added = new Promise((resolve) => vscode.workspace.onDidChangeWorkspaceFolders(resolve));
    assert.ok(vscode.workspace.updateWorkspaceFolders(2, 0, { uri: files.root, name: 'cloud' }));
    await added;
  });
  beforeEach(() => setSetting('keyhole.edits', 'auto'));

  it('is read by every tool', async () => {
    const uri = files.put('read.ts', 'export function far() {\n  return 1;\n}\n');
    for (const path of ['read.ts', 'cloud/read.ts', uri.toString()]) {
      assert.equal((await callJson('skeleton', { path })).symbols[0].name, 'far');
      assert.equal((await callJson('symbol', { path, symbols: ['far'] })).symbols[0].to, 3);
      assert.equal((await callJson('lines', { path, from: 2, to: 2 })).ranges[0].content, '  return 1;');
      assert.equal((await callJson('grep', { path, pattern: 'return' })).matches[0].symbol.address, 'far');
    }
  });

  it('is searched with the rest of the workspace', async () => {
    files.put('walked.ts', 'export function ibis() {}\n');
    assert.equal((await callJson('search', { pattern: 'ibis' })).files[0].path, 'cloud/walked.ts');
    assert.equal((await callJson('symbol', { symbols: ['ibis'] })).files[0].symbols[0].to, 1);
  });

  it('never serves old text', async () => {
    for (const text of ['one', 'two']) {
      files.put('changing.txt', text);
      assert.equal(await readText('cloud/changing.txt'), text);
    }
  });

  it('follows the access rule', async () => {
    files.put('.env', 'TOKEN=1\n');
    await callError('denied', 'lines', { path: 'cloud/.env' });
    const elsewhere = new MemoryFiles('elsewhere');
    const provider = vscode.workspace.registerFileSystemProvider('elsewhere', elsewhere);
    afterTest(() => provider.dispose());
    await callError('denied', 'lines', { path: elsewhere.put('a.txt', 'text\n').toString() });
  });

  for (const [name, text] of Object.entries({ plain: 'one\nold\n', mixed: 'one\r\nold\nthree\r\n' })) {
    it(`takes an edit of a file with ${name} line endings`, async () => {
      files.put(`${name}.txt`, text);
      assert.equal((await callJson('edit', replacing(`cloud/${name}.txt`, 'old', 'new'))).saved, true);
      assert.equal(files.text(`${name}.txt`), text.replace('old', 'new'));
    });
  }

  it('keeps a change that it never announced', async () => {
    await vscode.window.showTextDocument(files.put('silent.txt', 'aaa\nold\n'));
    files.put('silent.txt', 'bbb\nold\n');
    await callJson('edit', replacing('cloud/silent.txt', 'old', 'new'));
    assert.equal(files.text('silent.txt'), 'bbb\nnew\n');
  });

  it('refuses an edit of a read-only file', async () => {
    files.put('locked.txt', 'old\n', vscode.FilePermission.Readonly);
    await callError('write_failed', 'edit', replacing('cloud/locked.txt', 'old', 'new'));
    assert.equal(files.text('locked.txt'), 'old\n');
  });

  it('takes an edit of several files, all or nothing', async () => {
    const texts = { 'one.txt': 'old\n', 'two.txt': 'old\r\nmixed\n', 'three.txt': 'old\n' };
    const names = Object.keys(texts);
    for (const name of names) files.put(name, texts[name]);
    const edits = names.map((name) => ({ path: `cloud/${name}`, old_string: 'old', new_string: 'new' }));
    afterTest(() => (files.beforeWrite = undefined));
    for (const failing of names) {
      files.beforeWrite = (uri) => uri.path === `/${failing}` && Promise.reject(new Error('No space left on device'));
      assert.equal((await callError('write_failed', 'edit', { edits })).path, `cloud/${failing}`);
      assert.deepEqual(
        names.map((name) => files.text(name)),
        Object.values(texts),
      );
    }

    files.beforeWrite = undefined;
    await callJson('edit', { edits: [...edits, { path: 'cloud/made.txt', create: true, new_string: 'made' }] });
    assert.deepEqual(
      [...names, 'made.txt'].map((name) => files.text(name)),
      ['new\n', 'new\r\nmixed\n', 'new\n', 'made'],
    );
  });

  for (const state of ['open', 'closed']) {
    it(`leaves a file that is ${state} as it was when the save fails`, async () => {
      const name = `full-${state}.txt`;
      const uri = files.put(name, 'old\n');
      if (state === 'open') await vscode.window.showTextDocument(uri, { preview: false });
      const { document: active } = await vscode.window.showTextDocument(files.put(`beside-${name}`, ''), {
        preview: false,
      });
      const tabs = openTabs();
      files.beforeWrite = () => Promise.reject(new Error('No space left on device'));
      afterTest(() => (files.beforeWrite = undefined));

      await callError('write_failed', 'edit', replacing(`cloud/${name}`, 'old', 'new'));
      const document = await vscode.workspace.openTextDocument(uri);
      assert.deepEqual([files.text(name), document.getText(), document.isDirty], ['old\n', 'old\n', false]);
      await until('the tabs are as before', () => openTabs().join() === tabs.join());
      assert.equal(vscode.window.activeTextEditor.document, active);

      files.beforeWrite = undefined;
      await callJson('edit', replacing(`cloud/${name}`, 'old', 'new'));
      assert.equal(files.text(name), 'new\n');
    });
  }
});
