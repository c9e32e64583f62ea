import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { callJson, insertUnsaved, makeFile, makeOutsideFile, readText, setSetting } from '../support';

const namesIn = async (path) => (await callJson('skeleton', { path })).symbols.map(({ name }) => name);

describe('the text that is read', () => {
  it('is the buffer while it has unsaved changes, for every tool', async () => {
    const file = makeFile('a.ts', 'function saved() {}\n');
    const path = file.name;
    const before = await callJson('skeleton', { path });
    await insertUnsaved(await file.open(), 1, 'function typed() {}\n');

    const after = await callJson('lines', { path });
    assert.deepEqual([before.unsaved, after.unsaved], [false, true]);
    assert.equal(after.ranges[0].content, 'function typed() {}\nfunction saved() {}');
    assert.deepEqual(await namesIn(path), ['typed', 'saved']);
    assert.equal((await callJson('symbol', { path, symbols: ['saved'] })).symbols[0].from, 2);
    assert.equal((await callJson('grep', { path, pattern: 'typed' })).total_matches, 1);

    await vscode.commands.executeCommand('workbench.action.files.revert');
    assert.equal((await callJson('lines', { path })).rev, before.rev);
  });

  it('keeps its rev when the buffer is saved', async () => {
    const file = makeFile('a.txt', '\uFEFFone\r\ntwo\r\n');
    const editor = await file.open();
    await insertUnsaved(editor, 1, 'typed\n');
    const { rev } = await callJson('lines', { path: file.name });
    await editor.document.save();
    assert.equal((await callJson('lines', { path: file.name })).rev, rev);
  });

  it('is the unsaved buffer by way of a link too', async () => {
    const file = makeFile('real.txt', 'saved\n');
    fs.symlinkSync(file.path, `${file.path}.link`);
    await insertUnsaved(await file.open(), 1, 'typed\n');
    assert.equal(await readText(`${file.name}.link`), 'typed\nsaved');
  });

  it("can be an untitled document, in the editor's language", async () => {
    const document = await vscode.workspace.openTextDocument({
      language: 'markdown',
      content: '# draft\n',
    });
    await vscode.window.showTextDocument(document);
    const { language, unsaved, symbols } = await callJson('skeleton', { path: document.uri.toString() });
    assert.deepEqual([language, unsaved, symbols[0].name], ['markdown', true, 'draft']);
  });

  for (const [place, make] of Object.entries({ inside: makeFile, outside: makeOutsideFile })) {
    it(`follows a rewrite at once, in an open file ${place} the workspace`, async () => {
      const file = make('a.ts', 'function v0() {}\n');
      const then = new Date('2020-01-01');
      await file.open();
      for (const name of ['v1', 'v2', 'v3']) {
        file.write(`function ${name}() {}\n`);
        fs.utimesSync(file.path, then, then); // neither size nor time gives the change away
        assert.equal(await readText(file.name), `function ${name}() {}`);
        assert.deepEqual(await namesIn(file.name), [name]);
      }
    });
  }

  it('is decoded as files.encoding says', async () => {
    const file = makeFile('a.txt', Buffer.from([0xe4, 0xe0, 0x0a]));
    await setSetting('files.encoding', 'windows1251');
    assert.equal(await readText(file.name), 'да');
    await setSetting('files.encoding', 'iso88597');
    assert.equal(await readText(file.name), 'δΰ');
  });
});
