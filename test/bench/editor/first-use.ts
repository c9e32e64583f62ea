// Runs in a fresh VS Code window, where Keyhole has not been activated.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { callText, makeFile, numberedLines } from '../../vscode/support';
import { milliseconds, withLongestStall } from '../speed/timing';
import { append, EMPTY_EXTENSIONS, readList } from './exchange';

/** Lets the window finish what it was doing, which would otherwise be timed too. */
const SETTLING_MS = { start: 4000, between: 300 };

async function activation(name: string) {
  await sleep(SETTLING_MS.between);
  const extension = vscode.extensions.getExtension(`keyhole.${name}`);
  assert.equal(extension.isActive, false);
  return milliseconds(() => extension.activate());
}

it('activates Keyhole between two empty extensions', async () => {
  const [first, before, after] = EMPTY_EXTENSIONS;
  await sleep(SETTLING_MS.start);
  await activation(first);
  const times = [await activation(before), await activation('keyhole'), await activation(after)];
  append('activations', { keyhole: times[1], empty: (times[0] + times[2]) / 2 });
});

it('reads a symbol of typescript.js as its first call, and lines of another file meanwhile', async () => {
  const giant = makeFile('typescript.js', fs.readFileSync(readList('giant')[0].absolute));
  const other = makeFile('other.txt', numberedLines(300));
  const lineReads: number[] = [];
  let isReading = true;
  const readSymbol = () => callText('symbol', { path: giant.name, symbols: ['createScanner'] });
  const timing = withLongestStall(readSymbol).finally(() => (isReading = false));
  for (await sleep(200); isReading; await sleep(200))
    lineReads.push(await milliseconds(() => callText('lines', { path: other.name, from: 100, to: 119 })));
  append('giant-reads', { ...(await timing), lineReads: lineReads.length, slowestLineRead: Math.max(...lineReads) });
});
