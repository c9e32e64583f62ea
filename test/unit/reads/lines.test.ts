import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Revisions } from '../../../src/history/revisions';
import { useWorkspace } from '../../support/workspace';
import { check, rows, spans } from './support';

describe('keyhole_read_lines', () => {
  const t = useWorkspace();
  const body = async (input) => (await t.text('lines', input)).replace(/^.* rev \w+ · /, '');

  it('gives every field', async () => {
    const path = t.file('a.txt', '\ufeffone\r\ntwö\rthree\n');
    const { rev, est_tokens, ...reply } = await t.ok('lines', { path, offset: 1, limit: 1 });
    assert.ok(/^[a-z2-9]{8}$/.test(rev) && est_tokens > 0);
    assert.deepEqual(reply, {
      ...{ path, total_lines: 3, encoding: 'utf-8', unsaved: false, warnings: [], size_bytes: 4, next: null },
      ...{
        ranges: [{ from: 2, to: 2, content: 'twö' }],
        start_line: 2,
        end_line: 2,
        lines_shown: 1,
        truncated: true,
        more_content: true,
      },
    });
  });

  it('lays out ranges and gutters', async () => {
    const path = t.file('a.txt', rows(9));
    assert.equal(await body({ path, from: 9 }), 'line 9 of 9\nrow 9');
    assert.equal(await body({ path, from: 8 }), 'lines 8-9 of 9\nrow 8\nrow 9');
    assert.equal(
      await body({ path, ranges: ['7', '1', '2'], gutter: 'numbers' }),
      'lines 1-2, 7 of 9\n@@ 1-2\n1|row 1\n2|row 2\n@@ 7\n7|row 7',
    );
    assert.match(await body({ path, to: 1, gutter: 'anchors' }), /\n1[a-z]{2}\|row 1$/);
  });

  it('gives no lines, and no error, past the end, for an empty file and for limit 0', async () => {
    for (const [text, input, more] of [
      [rows(3), { from: 4 }, false],
      ['', {}, false],
      [rows(3), { limit: 0 }, true],
    ]) {
      const reply = await t.ok('lines', { path: t.file('a.txt', text), ...input });
      assert.deepEqual(
        [reply.ranges, reply.start_line, reply.end_line, reply.next, reply.more_content],
        [[], null, null, null, more],
      );
    }
  });

  it('keeps a short line whole under a budget that nothing fits', async () => {
    const { ranges, next } = await t.ok('lines', { path: t.file('a.txt', 'const total = 1;\nmore\n'), max_tokens: 5 });
    assert.deepEqual([ranges[0].content, next.from], ['const total = 1;', 2]);
  });

  it('marks a cut range, and only that', async () => {
    const { ranges } = await t.ok('lines', {
      path: t.file('a.txt', rows(900)),
      ranges: ['1-2', '10-900'],
      max_tokens: 200,
    });
    assert.deepEqual(
      ranges.map(({ cut }) => cut),
      [undefined, true],
    );
  });

  it('cuts a line at 4,000 units, goes on below it, and offers its rest', async () => {
    const path = t.file('a.txt', `${'x'.repeat(4000)}\n${'y'.repeat(4000)}end\nlast\n`);
    const shown = `${'x'.repeat(4000)}\n${'y'.repeat(4000)} …[+3 chars]\nlast`;
    assert.equal(
      await body({ path }),
      `lines 1-3 of 3\n${shown}\n[Long lines are cut. The first goes on: {"from":2,"to":2,"column":4001}]`,
    );
    assert.equal((await t.ok('lines', { path })).ranges[0].cut, true);
    assert.equal(await body({ path, from: 2, column: 4001 }), 'lines 2-3 of 3, from column 4001\nend\nlast');
  });

  describe('since', () => {
    async function change(before, after) {
      const path = t.file('a.txt', before);
      const { rev } = await t.ok('lines', { path, limit: 0 });
      t.write(path, after);
      return { path, since: rev };
    }

    it('tells replaced, new and removed lines apart', async () => {
      const input = await change(
        rows(9),
        rows(9).replace('row 2\n', 'two\n').replace('row 4\n', 'row 4\nextra\n').replace('row 7\nrow 8\n', ''),
      );
      assert.equal(
        await body(input),
        'changed lines 2, 5 of 8\nLines removed: 2 after line 7\n@@ 2, was 2\ntwo\n@@ 5, new\nextra',
      );
      const reply = await t.ok('lines', input);
      assert.deepEqual(
        [spans(reply), reply.removed],
        [
          [
            [2, 2],
            [5, 5],
          ],
          [{ after: 7, count: 2 }],
        ],
      );
    });

    it('is enough to rebuild the new text from the old', () => {
      const lines = fc.array(fc.constantFrom('a', 'b', '}', '', 'c 🦊'), { maxLength: 30, size: 'max' });
      return check(
        fc.asyncProperty(lines, lines, async (before, after) => {
          const [oldText, newText] = [before, after].map((some) => some.map((line) => `${line}\n`).join(''));
          const { ranges, changes } = await t.ok('lines', await change(oldText, newText));
          const rebuilt = [...before];
          for (const { from, old_from, old_to } of changes.toReversed()) {
            const fresh = ranges.find((range) => range.from === from)?.content.split('\n') ?? [];
            rebuilt.splice(old_from - 1, old_to - old_from + 1, ...fresh);
          }
          assert.deepEqual(rebuilt, after);
        }),
        80,
      );
    });

    it("takes the current rev though no reply named it, but no other file's", async () => {
      const { since } = await change('same\n', 'other\n');
      assert.match(await body({ path: t.file('b.txt', 'same\n'), since }), /^no lines changed/);
      assert.match((await t.fails('stale', 'lines', { path: t.file('c.txt', 'third\n'), since })).rev, /^\w{8}$/);
    });

    it('forgets the oldest revisions past a bound in bytes', () => {
      const revisions = new Revisions(50_000);
      for (const rev of ['a', 'b', 'c']) revisions.remember('file', rev, rev.repeat(10_000));
      assert.deepEqual(
        ['a', 'b', 'c'].map((rev) => revisions.recall('file', rev)?.text[0]),
        [undefined, 'b', 'c'],
      );
    });
  });
});
