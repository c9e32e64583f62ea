import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { afterTest, callError, callJson, callText, makeFile, replacing, setSetting, tryJson } from '../support';

/** Acts in the moment between the change to the buffer and its save. */
function justBeforeSave(act) {
  const listener = vscode.workspace.onWillSaveTextDocument(() => {
    listener.dispose();
    act();
  });
  afterTest(() => listener.dispose());
}

describe('an edit that cannot finish', () => {
  beforeEach(() => setSetting('keyhole.edits', 'auto'));

  for (const isOpen of [false, true]) {
    it(`leaves ${isOpen ? 'an open' : 'a closed'} read-only file as it was`, async () => {
      const file = makeFile('a.txt', 'old\n');
      fs.chmodSync(file.path, 0o444);
      if (isOpen) await file.open();
      const { message } = await callError('write_failed', 'edit', replacing(file.name, 'old', 'new'));
      assert.match(message, /read-only/);
      const document = await vscode.workspace.openTextDocument(file.uri);
      assert.deepEqual([file.text(), document.getText(), document.isDirty], ['old\n', 'old\n', false]);
    });
  }

  it("keeps another program's write that comes just before the save", async () => {
    const file = makeFile('a.txt', 'old\n');
    const { document } = await file.open();
    justBeforeSave(() => file.write('written by another program\n'));
    const { error } = await tryJson('edit', replacing(file.name, 'old', 'new'));
    assert.ok(error);
    assert.deepEqual([file.text(), document.isDirty], ['written by another program\n', false]);
  });

  it('writes nothing once cancelled, and does not hold up the queue', async () => {
    const file = makeFile('a.txt', 'one\ntwo\nthree\n');
    await file.open();
    const source = new vscode.CancellationTokenSource();
    const [saving, released] = [Promise.withResolvers(), Promise.withResolvers()];
    const listener = vscode.workspace.onWillSaveTextDocument((event) => {
      saving.resolve();
      event.waitUntil(released.promise);
    });
    afterTest(() => listener.dispose());

    const first = callJson('edit', replacing(file.name, 'one', '1'));
    await saving.promise;
    const second = assert.rejects(callText('edit', replacing(file.name, 'two', '2'), { cancellation: source.token }));
    await callText('lines', { path: 'notes/shop.md', limit: 1 }); // by now the second edit, sent first, has begun
    source.cancel();
    released.resolve();
    await Promise.all([first, second]);
    await callJson('edit', replacing(file.name, 'three', '3'));
    assert.equal(file.text(), '1\ntwo\n3\n');
  });
});
