import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import fs from 'node:fs';
import nodePath from 'node:path';
import { mock } from 'node:test';
import { promisify } from 'node:util';
import { itOnPosix } from '../../support/systems';
import { DIST } from '../../support/workspace';
import { rows, swap, useEdits } from './support';

describe('an edited file', () => {
  const t = useEdits();
  afterEach(() => mock.restoreAll());

  it('keeps its mode and owner, and gains no neighbour', async () => {
    for (const mode of [0o600, 0o755, 0o666]) {
      const path = t.file('a.txt', 'a\n');
      if (process.getuid?.() === 0) fs.chownSync(t.abs(path), 1234, 5678);
      fs.chmodSync(t.abs(path), mode);
      const before = fs.statSync(t.abs(path));
      await t.ok('edit', { path, ...swap('a', 'b') });
      const after = fs.statSync(t.abs(path));
      assert.deepEqual(
        [after.mode, after.uid, after.gid, t.neighbours(path)],
        [before.mode, before.uid, before.gid, []],
      );
    }
  });

  if (process.platform === 'linux') {
    const aclOf = (path) => execFileSync('getfacl', ['-cp', t.abs(path)], { encoding: 'utf8' });
    for (const [what, mode, listOn] of [
      ['keeps a list that grants access', 0o600, (file) => ['-m', 'u:1234:rw', file]],
      ['keeps a list that denies access', 0o644, (file) => ['-m', 'u:1234:-', file]],
      ["does not gain its folder's default list", 0o640, (file) => ['-d', '-m', 'u:1234:rw', nodePath.dirname(file)]],
    ]) {
      it(what, async () => {
        const path = t.file('a.txt', 'a\n');
        fs.chmodSync(t.abs(path), mode);
        execFileSync('setfacl', listOn(t.abs(path)));
        const before = aclOf(path);
        await t.ok('edit', { path, ...swap('a', 'b') });
        assert.deepEqual([aclOf(path), t.disk(path), t.neighbours(path)], [before, 'b\n', []]);
      });
    }
  }

  itOnPosix('keeps its symbolic and hard links', async () => {
    const path = t.file('a.txt', 'one two\n');
    fs.symlinkSync('a.txt', t.abs(`${path}.soft`));
    await t.ok('edit', { path: `${path}.soft`, ...swap('one', 'eleven') });
    fs.linkSync(t.abs(path), t.abs(`${path}.hard`));
    await t.ok('edit', { path, ...swap(' two', '') });
    assert.deepEqual([fs.readlinkSync(t.abs(`${path}.soft`)), t.disk(`${path}.hard`)], ['a.txt', 'eleven\n']);
  });

  itOnPosix('is not reached by a link that leaves the workspace', async () => {
    t.write('../outside.txt', 'a\n');
    fs.symlinkSync(t.abs('../outside.txt'), t.abs('out.txt'));
    await t.fails('denied', 'edit', { path: 'out.txt', ...swap('a', 'b') });
    assert.equal(t.disk('../outside.txt'), 'a\n');
  });

  it('is never a look-alike of the path', async () => {
    const path = t.file('caf\u00e9 menu.txt', 'a\n');
    await t.fails('not_found', 'edit', { path: path.replace(' ', '\u00a0'), ...swap('a', 'b') });
  });

  it('takes 250,000 replacements in a heap of 128 MB', () => {
    const path = t.file('a.txt', 'alpha\n'.repeat(250_000));
    const command = ['--max-old-space-size=128', nodePath.join(DIST, 'cli.js'), 'edit', path];
    execFileSync(process.execPath, command, {
      cwd: t.root,
      input: JSON.stringify(swap('alpha', 'omega', { replace_all: true })),
    });
    assert.ok(t.disk(path) === 'omega\n'.repeat(250_000));
  });

  it('may have the longest name that a file can', () => t.turns('a\n', [swap('a', 'b')], 'b\n', 'n'.repeat(255)));

  it('is written in place if its folder takes no new file', async () => {
    const path = t.file('a.txt', 'a\n');
    fs.chmodSync(nodePath.dirname(t.abs(path)), 0o555);
    try {
      await t.ok('edit', { path, ...swap('a', 'b') });
    } finally {
      fs.chmodSync(nodePath.dirname(t.abs(path)), 0o755);
    }
    assert.equal(t.disk(path), 'b\n');
  });

  it('is written in place if it is a mount point', async () => {
    mock.method(fs, 'renameSync', () => {
      throw Object.assign(new Error('busy'), { code: 'EBUSY' });
    });
    await t.turns('long\n', [swap('long', 'b')], 'b\n');
  });
});

describe('edits that arrive at once', () => {
  const t = useEdits();
  const lines = Array.from({ length: 24 }, (_, index) => index + 1);
  const mark = (line) => swap(`row ${line}\n`, `done ${line}\n\n`);
  const ALL_DONE = lines.map((line) => mark(line).new_string).join('');

  itOnPosix('all land, by whatever name or link they come', async () => {
    const path = t.file('a.txt', rows(24));
    fs.symlinkSync(t.abs(path), t.abs(`${path}.soft`));
    fs.linkSync(t.abs(path), t.abs(`${path}.hard`));
    const names = [path, t.abs(path), `${path}.soft`, `${path}.hard`];
    await Promise.all(lines.map((line) => t.ok('edit', { path: names[line % 4], ...mark(line) })));
    assert.equal(t.disk(path), ALL_DONE);
  });

  it('all land from one read, even on neighbouring lines that are alike', async () => {
    const { path, rev, at } = await t.read('}\n'.repeat(24));
    const edit = (line) => t.ok('edit', { path, rev, edits: [{ start: at(line), new_string: mark(line).new_string }] });
    await Promise.all(lines.map(edit));
    assert.equal(t.disk(path), ALL_DONE);
  });

  it('have one winner if they want the same line', async () => {
    const { path, rev, at } = await t.read('a\n');
    const replies = await Promise.all(
      ['x', 'y', 'z'].map((new_string) => t.json('edit', { path, rev, edits: [{ start: at(1), new_string }] })),
    );
    assert.deepEqual(replies.map(({ error }) => error?.code ?? 'ok').sort(), ['ok', 'stale', 'stale']);
    assert.equal(t.disk(path), `${'xyz'[replies.findIndex(({ applied }) => applied)]}\n`);
  });

  it('all land from several processes', async () => {
    const path = t.file('a.txt', rows(24));
    const inChild = (line) => {
      const run = promisify(execFile)(process.execPath, [nodePath.join(DIST, 'cli.js'), 'edit', path], { cwd: t.root });
      run.child.stdin.end(JSON.stringify(mark(line)));
      return run;
    };
    const children = Promise.all(lines.slice(0, 4).map(inChild));
    let isDone = false;
    const keepEditing = async () => {
      while (!isDone) {
        await t.ok('edit', { path, ...swap('row 24\n', 'busy\n') });
        await t.ok('edit', { path, ...swap('busy\n', 'row 24\n') });
      }
    };
    await Promise.all([children.finally(() => (isDone = true)), keepEditing()]);
    for (const line of lines.slice(4)) await t.ok('edit', { path, ...mark(line) });
    assert.deepEqual([t.disk(path), t.neighbours(path)], [ALL_DONE, []]);
  });
});
