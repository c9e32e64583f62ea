import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { callJson, insertUnsaved, setSetting, workspaceFile } from '../support';

describe('a search of several folders', () => {
  const inFolder = (index, name, text) => workspaceFile(name, vscode.workspace.workspaceFolders[index]).write(text);
  const found = async (pattern, more = {}) =>
    (await callJson('search', { pattern, ...more })).files.map(({ path }) => path).sort();

  it('covers them all, under names that the other tools take', async () => {
    inFolder(0, 'walk/a.ts', 'export const a = heron();\n');
    inFolder(1, 'walk/a.ts', 'export function heron() {}\n');
    assert.deepEqual(await found('heron'), ['client/walk/a.ts', 'server/walk/a.ts']);
    assert.deepEqual(await found('heron', { path: 'server/walk' }), ['server/walk/a.ts']);
    const { files } = await callJson('symbol', { symbols: ['heron', 'client/walk/a.ts:1'] });
    assert.deepEqual(
      files.map(({ path }) => path),
      ['server/walk/a.ts', 'client/walk/a.ts'],
    );
  });

  it('sees unsaved text', async () => {
    await insertUnsaved(await inFolder(0, 'typed.js', '\n').open(), 1, 'function egret() {}\n');
    const { files } = await callJson('symbol', { symbols: ['egret'] });
    assert.deepEqual([files[0].path, files[0].unsaved], ['client/typed.js', true]);
  });

  it('honours search.exclude', async () => {
    inFolder(0, 'made/a.txt', 'stork\n');
    await setSetting('search.exclude', { '**/made': true });
    assert.deepEqual(await found('stork'), []);
    assert.deepEqual(await found('stork', { include_ignored: true }), ['client/made/a.txt']);
  });
});
