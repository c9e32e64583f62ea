import assert from 'node:assert/strict';
import fs from 'node:fs';
import { rows, swap, useEdits } from './support';

describe('reverting an edit', () => {
  const t = useEdits();

  async function edited(content, ...edits) {
    const path = t.file('a.txt', content);
    return { path, revert: await t.revertible({ path, edits }) };
  }

  it('keeps what changed elsewhere since', async () => {
    const { path, revert } = await edited(
      rows(40),
      swap('row 10\n', 'x\ny\n'),
      swap('row 20\n', ''),
      swap('row 30\n', 'row 30\nz\n'),
    );
    t.write(path, `top\n${t.disk(path)}end\n`);
    await revert();
    assert.equal(t.disk(path), `top\n${rows(40)}end\n`);
  });

  it('takes edits back in any order', async () => {
    const { path, revert } = await edited(rows(9), swap('row 2', 'two'));
    const revertSecond = await t.revertible({ path, edits: [swap('row 3', 'three\n3')] });
    await revert();
    await revertSecond();
    assert.equal(t.disk(path), rows(9));
  });

  const SINCE = {
    'its lines changed': (text) => text.replace('mine', 'theirs'),
    'the file was rewritten': () => 'other\ntext\n',
  };
  for (const [what, change] of Object.entries(SINCE)) {
    it(`is refused, with the reason, once ${what}`, async () => {
      const { path, revert } = await edited(rows(9), swap('row 1\n', 'first\n'), swap('row 8', 'mine'));
      const theirs = change(t.disk(path));
      t.write(path, theirs);
      await assert.rejects(revert(), { code: 'stale', message: /at line \d+ has changed since/ });
      assert.equal(t.disk(path), theirs);
    });
  }

  it('follows lines that were moved', async () => {
    const block = 'function added() {\n  return 1;\n}\n';
    const { path, revert } = await edited(rows(30), swap('row 5\n', block));
    t.write(path, t.disk(path).replace(block, '').replace('row 25\n', `row 25\n${block}`));
    await revert();
    assert.equal(t.disk(path), rows(30).replace('row 5\n', '').replace('row 25\n', 'row 25\nrow 5\n'));
  });

  it('ends the lines that come back like the rest, though the file was converted', async () => {
    const { path, revert } = await edited(rows(9), swap('row 5\n', ''));
    t.write(path, t.disk(path).replaceAll('\n', '\r\n'));
    await revert();
    assert.equal(t.disk(path), rows(9).replaceAll('\n', '\r\n'));
  });

  const method = (name) => `  ${name}() {\n    return 1;\n  }\n`;
  const classOf = (...names) => `class A {\n${names.map(method).join('\n')}}\n`;
  const NEIGHBOURS = {
    'two insertions': [
      swap(method('b'), `${method('b')}\n${method('x')}`),
      swap(method('x'), `${method('x')}\n${method('y')}`),
      'abyc',
    ],
    'an insertion before another': [
      swap('  c() {', `${method('x')}\n  c() {`),
      swap('  x() {', `${method('y')}\n  x() {`),
      'abyc',
    ],
    'insertions made from both sides': [
      swap(method('b'), `${method('b')}\n${method('x')}`),
      swap('  x() {', `${method('y')}\n  x() {`),
      'abyc',
    ],
    'two deletions': [swap(`\n${method('b')}`, ''), swap(`\n${method('c')}`, ''), 'ab'],
    'a deletion and an insertion': [swap(`${method('b')}\n`, ''), swap('  c() {', `${method('y')}\n  c() {`), 'aybc'],
    'an insertion and a deletion': [swap('  c() {', `${method('x')}\n  c() {`), swap(`${method('b')}\n`, ''), 'ac'],
    'two renamings': [swap('b()', 'x()'), swap('c()', 'y()'), 'aby'],
  };
  for (const [what, [first, second, left]] of Object.entries(NEIGHBOURS)) {
    it(`takes back the first of ${what}, and then the second`, async () => {
      const { path, revert } = await edited(classOf(...'abc'), first);
      const revertSecond = await t.revertible({ path, edits: [second] });
      await revert();
      assert.equal(t.disk(path), classOf(...left));
      await revertSecond();
      assert.equal(t.disk(path), classOf(...'abc'));
    });
  }

  it('happens once', async () => {
    const { path, revert } = await edited(rows(9), swap('row 5\n', ''));
    await revert();
    await revert();
    assert.equal(t.disk(path), rows(9));
  });

  it('takes back a change of the final newline too', async () => {
    const { path, revert } = await edited(`${rows(9)}last`, swap('row 2', 'two'), swap('last', 'last\n'));
    t.write(path, `top\n${t.disk(path)}`);
    await revert();
    assert.equal(t.disk(path), `top\n${rows(9)}last`);
  });

  it('restores a code page whose last sign the edit removed', async () => {
    const bytes = Buffer.from('caf\xe9\n', 'latin1');
    const { path, revert } = await edited(bytes, swap('é', 'e'));
    await revert();
    assert.deepEqual(t.bytes(path), bytes);
  });

  it('does not invent bytes that were not valid text', async () => {
    const { revert } = await edited(
      Buffer.concat([Buffer.from('\ufeffäöü '), Buffer.from([0xff])]),
      swap('\ufffd', ''),
    );
    await assert.rejects(revert(), { code: 'unsupported' });
  });

  it('does not bring back a deleted file', async () => {
    const { path, revert } = await edited('a\n', swap('a', 'b'));
    fs.rmSync(t.abs(path));
    await assert.rejects(revert(), { code: 'not_found' });
  });
});
