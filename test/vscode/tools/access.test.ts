import assert from 'node:assert/strict';
import fs from 'node:fs';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import {
  answerDialog,
  callError,
  callJson,
  makeFile,
  makeOutsideFile,
  openTabs,
  readText,
  replacing,
  setSetting,
  setWorkspaceSettings,
  until,
} from '../support';

const SECRET = 'function hidden() { return "swordfish"; }\n';

async function assertDenied(path) {
  const inputs = {
    skeleton: {},
    symbol: { symbols: ['hidden'] },
    lines: {},
    grep: { pattern: 'return' },
    edit: { old_string: 'return', new_string: 'throw' },
  };
  for (const [tool, input] of Object.entries(inputs)) {
    assert.doesNotMatch(JSON.stringify(await callError('denied', tool, { path, ...input })), /swordfish/);
  }
}

const assertReadable = async (path) => assert.equal(await readText(path), SECRET.trimEnd());

describe('access', () => {
  it('is denied outside the workspace, by any route', async () => {
    const outside = makeOutsideFile('a.js', SECRET);
    const link = `${makeFile('beside.txt', '').path}.js`;
    fs.symlinkSync(outside.path, link);
    for (const path of [outside.path, outside.uri.toString(), link]) await assertDenied(path);
    assert.equal(outside.text(), SECRET);
  });

  it('lasts as long as an outside file has a tab', async () => {
    const file = makeOutsideFile('a.js', SECRET);
    await vscode.workspace.openTextDocument(file.uri);
    await assertDenied(file.path);
    await file.open();
    await assertReadable(file.path);
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
    await until('the tab is closed', () => openTabs().length === 0);
    await assertDenied(file.path);
  });

  it('extends to keyhole.extraRoots, and not to a folder that only starts alike', async () => {
    const file = makeOutsideFile('library/a.js', SECRET);
    await setSetting('keyhole.extraRoots', [dirname(file.path).slice(0, -1)]);
    await assertDenied(file.path);
    await setSetting('keyhole.extraRoots', [dirname(file.path)]);
    await assertReadable(file.path);
  });

  it('is denied to secrets by default, even in a tab', async () => {
    const file = makeFile('.env', SECRET);
    await file.open();
    await assertDenied(file.name);
    await assertReadable(makeFile('.env.example', SECRET).name);
  });

  it('follows keyhole.exclude', async () => {
    const file = makeFile('private/a.js', SECRET);
    await assertReadable(file.name);
    await setSetting('keyhole.exclude', ['**/private/**']);
    await assertDenied(file.name);
  });

  it('keeps the default exclusions, until `!` takes one back or the list is empty', async () => {
    const [env, key] = [makeFile('.env', SECRET), makeFile('a.key', SECRET)];
    await setSetting('keyhole.exclude', ['**/private/**', '!*.key']);
    await assertDenied(env.name);
    await assertReadable(key.name);
    await setSetting('keyhole.exclude', []);
    await assertReadable(env.name);
  });
});

describe("a workspace's own settings", () => {
  it('can exclude more', async () => {
    await setWorkspaceSettings({ 'keyhole.exclude': ['**/private/**'] });
    await assertDenied(makeFile('private/a.js', SECRET).name);
  });

  it('cannot exclude less', async () => {
    await setWorkspaceSettings({ 'keyhole.exclude': [] });
    await assertDenied(makeFile('.env', SECRET).name);
    await setSetting('keyhole.exclude', ['**/private/**']);
    await assertDenied(makeFile('private/a.js', SECRET).name);
  });

  it('cannot exclude less by negating a pattern', async () => {
    await setWorkspaceSettings({ 'keyhole.exclude': ['!**/.env', '!.env'] });
    await assertDenied(makeFile('.env', SECRET).name);
  });

  it('cannot add a root', async () => {
    const file = makeOutsideFile('a.js', SECRET);
    await setWorkspaceSettings({ 'keyhole.extraRoots': [dirname(file.path)] });
    await assertDenied(file.path);
  });

  it("can drop the user's roots", async () => {
    const file = makeOutsideFile('a.js', SECRET);
    await setSetting('keyhole.extraRoots', [dirname(file.path)]);
    await setWorkspaceSettings({ 'keyhole.extraRoots': [] });
    await assertDenied(file.path);
  });

  for (const [user, workspace] of [
    ['auto', 'confirm'],
    ['confirm', 'auto'],
  ]) {
    it(`leave edits confirmed when the user says ${user} and they say ${workspace}`, async () => {
      await setSetting('keyhole.edits', user);
      await setWorkspaceSettings({ 'keyhole.edits': workspace });
      const file = makeFile('a.txt', 'old\n');
      await Promise.all([callJson('edit', replacing(file.name, 'old', 'new')), answerDialog('Yes')]);
      assert.equal(file.text(), 'new\n');
    });
  }

  for (const [user, workspace] of [
    ['auto', 'off'],
    ['off', 'auto'],
  ]) {
    it(`leave edits off when the user says ${user} and they say ${workspace}`, async () => {
      await setSetting('keyhole.edits', user);
      await setWorkspaceSettings({ 'keyhole.edits': workspace });
      const file = makeFile('a.txt', 'old\n');
      await callError('denied', 'edit', replacing(file.name, 'old', 'new'));
      assert.equal(file.text(), 'old\n');
    });
  }
});
