import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { callError, callJson, readText, replacing, setSetting, workspaceFile } from '../support';

const write = (folder, name) =>
  workspaceFile(name, vscode.workspace.workspaceFolders[folder]).write(`in folder ${folder}\n`);

describe('two workspace folders', () => {
  it('find a name that only one of them has', async () => {
    write(1, 'only.txt');
    assert.equal(await readText('only.txt'), 'in folder 1');
  });

  it('call a shared name ambiguous, with candidates that work', async () => {
    [0, 1].forEach((folder) => write(folder, 'src/both.txt'));
    const paths = (await callError('ambiguous', 'lines', { path: 'src/both.txt' })).candidates.map(({ path }) => path);
    assert.deepEqual(paths, ['client/src/both.txt', 'server/src/both.txt']);
    assert.deepEqual(await Promise.all(paths.map(readText)), ['in folder 0', 'in folder 1']);
  });

  it("edit a shared name only with its folder's name", async () => {
    await setSetting('keyhole.edits', 'auto');
    const files = [0, 1].map((folder) => write(folder, 'edited.txt'));
    await callError('ambiguous', 'edit', replacing('edited.txt', 'in', 'of'));
    const { path } = await callJson('edit', replacing('server/edited.txt', 'in', 'of'));
    assert.equal(path, 'server/edited.txt');
    assert.deepEqual(
      files.map((file) => file.text()),
      ['in folder 0\n', 'of folder 1\n'],
    );
  });
});
