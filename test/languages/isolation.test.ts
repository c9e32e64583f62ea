import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { KeyholeError } from '../../src/base/errors';
import { Grammars } from '../../src/languages/syntax/grammar';
import { WatchedWorker } from '../../src/workers/watchdog';
import { DIST } from '../support/workspace';

/** Stands in for the parser, to fail in each way that a grammar can. */
const SCRIPT = `
const { parentPort, workerData } = require('node:worker_threads');
parentPort.on('message', ({ method }) => {
  workerData.progress[0]++;
  if (method === 'abort') process.kill(process.pid, 'SIGKILL');
  if (method === 'raise') throw new Error('out of bounds');
  while (method === 'hang');
  parentPort.postMessage({ value: { pid: process.pid, flags: process.execArgv } });
});`;

describe('an isolated grammar', () => {
  let folder: string;
  let worker;

  before(() => {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), 'keyhole-isolation-'));
    fs.copyFileSync(path.join(DIST, 'relay.js'), path.join(folder, 'relay.js'));
    fs.writeFileSync(path.join(folder, 'failing.js'), SCRIPT);
    worker = new WatchedWorker(folder, {
      script: 'failing.js',
      isIsolated: true,
      stallSeconds: 0.3,
      patience: 20,
      onStall: () => new KeyholeError('timeout', 'Stalled.'),
      onCrash: (reason) => new KeyholeError('unsupported', reason),
    });
  });

  after(async () => {
    await worker.stop();
    fs.rmSync(folder, { recursive: true });
  });

  it('does not load in an ordinary process', async () => {
    await assert.rejects(new Grammars(DIST).load('swift'), /--liftoff-only/);
  });

  it('runs in another process, which has no optimising compiler and ends when stopped', async () => {
    const { pid, flags } = await worker.call('identify', []);
    assert.notEqual(pid, process.pid);
    assert.deepEqual(flags, ['--liftoff-only']);
    await worker.stop();
    assert.throws(() => process.kill(pid, 0), { code: 'ESRCH' });
  });

  for (const [method, code] of Object.entries({ hang: 'timeout', abort: 'unsupported', raise: 'unsupported' })) {
    it(`costs one call, and gets a new process, after a ${method}`, async () => {
      const { pid } = await worker.call('identify', []);
      await assert.rejects(worker.call(method, []), { code });
      assert.notEqual((await worker.call('identify', [])).pid, pid);
    });
  }

  it('ends when its parent goes, even while it hangs', async () => {
    const args = [path.join(folder, 'relay.js'), path.join(folder, 'failing.js'), '64'];
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
    child.send({ method: 'hang' });
    await new Promise((resolve) => child.on('message', (message) => message['progress'] && resolve(message)));
    child.disconnect();
    const [code] = await once(child, 'exit');
    assert.notEqual(code, 0);
  });

  it('passes the tests of its queries, in a process that may load it', () => {
    const mocha = [
      require.resolve('mocha/bin/mocha.js'),
      '--no-config',
      '-r',
      'tsx/cjs',
      '-t',
      '60000',
      '-g',
      'swift/',
    ];
    const args = ['--liftoff-only', ...mocha, path.join(__dirname, 'queries.test.ts')];
    const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    assert.equal(status, 0, stdout);
    assert.match(stdout, /swift\/definitions.scm compiles/);
  }).timeout(60_000);
});
