// Runs in VS Code. The bare parse runs in the extension host, and so on the same engine as Keyhole's worker.
import assert from 'node:assert/strict';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { callText, makeFile, setSetting } from '../../vscode/support';
import { bareParser } from '../speed/bare-parse';
import { middleReturn } from '../speed/texts';
import { medians, milliseconds } from '../speed/timing';
import { append, readList } from './exchange';

const ROUNDS = 9;
const AFTER_TYPING_MS = 200;

it('outlines a megabyte after one line of its buffer changes', async () => {
  const dist = path.join(vscode.extensions.getExtension('keyhole.keyhole').extensionPath, 'dist');
  // Or VS Code's own language services would compete for the cores.
  await setSetting('files.associations', { '*.js': 'plaintext', '*.ts': 'plaintext', '*.py': 'plaintext' });
  for (const { name, language, text } of readList('megabytes')) {
    const parse = await bareParser(dist, language);
    const file = makeFile(name, text);
    const editor = await file.open();
    const place = editor.document.positionAt(middleReturn(editor.document.getText()));
    const times = await medians(ROUNDS, async (round) => {
      assert.ok(await editor.edit((builder) => builder.insert(place, `${round} + `)));
      await sleep(AFTER_TYPING_MS);
      let reply = '';
      const changed = await milliseconds(async () => (reply = await callText('skeleton', { path: file.name })));
      assert.match(reply, /unsaved[^]*imports/);
      return { changed, parse: parse(editor.document.getText()) };
    });
    append('buffers', { name, ...times });
  }
});
