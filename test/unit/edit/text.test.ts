import assert from 'node:assert/strict';
import { anchorIn, rows, swap, useEdits } from './support';

describe('an edit by exact text', () => {
  const t = useEdits({ inMemory: true });

  it('writes new_string literally', async () => {
    const odd = '$& $1 $$ \\n &lt; “q”\t ';
    await t.turns('a X b\n', [swap('X', odd)], `a ${odd} b\n`);
  });

  it('matches across any line ending, and writes the ending of the place', async () => {
    await t.turns(
      'a\r\nb\r\nc\nd\n',
      [swap('a\nb', 'a\nx\nb'), swap('c\r\nd', 'c\r\ny\r\nd')],
      'a\r\nx\r\nb\r\nc\ny\nd\n',
    );
  });

  it('is found in the file as it is now, whatever rev says', async () => {
    const { path, rev } = await t.read('a\n');
    t.write(path, 'b\n');
    assert.equal((await t.ok('edit', { path, rev, edits: [swap('b', 'c')] })).retried, false);
    await t.ok('edit', { path, rev: 'unknown', edits: [swap('c', 'd')] });
    assert.equal(t.disk(path), 'd\n');
  });

  it('may stand at the top level', async () => {
    const path = t.file('a.txt', 'x x\n');
    await t.ok('edit', { path, ...swap('x', '', { replace_all: true }) });
    assert.equal(t.disk(path), ' \n');
  });

  it('replaces every match with replace_all, and counts them', async () => {
    assert.equal((await t.turns('aaaaa', [swap('aa', 'a', { replace_all: true })], 'aaa')).replacements, 2);
  });

  it('names the longer names in which replace_all matched', async () => {
    const all = (old) => [swap(old, 'sum', { replace_all: true })];
    const { warnings } = await t.turns('total\nsubtotal total_é\n', all('total'), 'sum\nsubsum sum_é\n');
    assert.match(warnings.join(), /in 2 of 3 matches: subtotal \(line 2\), total_é \(line 2\)\./);
    assert.doesNotMatch((await t.turns('a.b(a.b)\n', all('.b'), 'asum(asum)\n')).warnings.join(), /longer/);
  });

  it('is sought in one symbol alone with within', async () => {
    const text = 'def f():\r\n    return 1\r\n\r\ndef g():\r\n    x = 1\r\n    return 1\r\n';
    const inG = (old, more = {}) => [swap(old, '2', { within: 'g', ...more })];
    await t.turns(text, inG('1', { replace_all: true }), text.replace(/1(?![^]*def)/g, '2'), 'a.py');
    await t.turns(text, [swap('    return 1\n', '', { within: 'g' })], text.slice(0, -14), 'a.py');
    assert.match(
      (await t.refuses('no_match', text, inG('f()'), 'a.py')).message,
      /not in g \(4-6\)\. It is at line 1\./,
    );
    await t.refuses('ambiguous', text, inG('1'), 'a.py');
    await t.refuses('not_found', text, inG('1', { within: 'h' }), 'a.py');
    await t.refuses('bad_input', text, [{ symbol: 'g', within: 'g', new_string: '' }], 'a.py');
  });

  it('refuses a pasted fold, unless the file has that text', async () => {
    for (const edit of [swap('a', 'a\n⋯ 3-282\nb'), swap('a', '  ⋯ 7'), swap('a\n⋯ 2-3\nd', '')])
      assert.match((await t.refuses('bad_input', 'a\nb\nc\nd\n', [edit])).message, /holds the fold "⋯ \d/);
    await t.turns('a\n⋯ 7\n', [swap('a\n⋯ 7', '⋯ 7\nand ⋯ 8')], '⋯ 7\nand ⋯ 8\n');
  });

  it('can add and remove the final newline', async () => {
    await t.turns('a\nb', [swap('b', 'b\n')], 'a\nb\n');
    await t.turns('a\r\nb\r\n', [swap('b\n', 'b')], 'a\r\nb');
    assert.match((await t.refuses('no_match', 'a\nlast', [swap('last\n', '')])).message, /ends with a newline/);
  });

  describe('with several matches', () => {
    it('gives their lines, and anchors that the next call can use', async () => {
      const path = t.file('a.txt', 'a:\n  on\nb:\n  on\n');
      const { candidates, message, rev } = await t.fails('ambiguous', 'edit', { path, edits: [swap('on', 'off')] });
      assert.deepEqual(candidates, [
        { from: 2, to: 2 },
        { from: 4, to: 4 },
      ]);
      await t.ok('edit', { path, rev, edits: [{ start: anchorIn(message, 4), new_string: '  off' }] });
      assert.equal(t.disk(path), 'a:\n  on\nb:\n  off\n');
    });

    it('counts those that overlap', () => t.refuses('ambiguous', '}\n}\n}\n', [swap('}\n}', '}')]));

    it('stays short when they are many', async () => {
      const { message } = await t.refuses('ambiguous', rows(3000), [swap('row', '')]);
      assert.match(message, /^old_string matches over 1,000 times.{0,200}$/);
    });
  });

  describe('with no match', () => {
    const MISSES: [string, string, RegExp][] = [
      ['all:\n\techo hi there\n', '    echo hi there', /file has tabs/],
      ['say(“hello there”)\n', 'say("hello there")', /only in quotes/],
      ['  if ready:\n      launch()\n', 'if ready:\n  launch()', /line 2: only in indentation/],
      ['first line  \nsecond line\n', 'first line\nsecond line', /line 1: only in trailing white space/],
      ['name = "cafe\u0301 noir"\n', 'name = "caf\u00e9 noir"', /only in Unicode form/],
      ['def dedent(text):\n', 'def dedent(txt):', /has "text" where you have "txt"/],
    ];
    for (const [text, wanted, how] of MISSES) {
      it(`shows the nearest text, and says ${how.source}`, async () => {
        const { message } = await t.refuses('no_match', text, [swap(wanted, 'x')]);
        assert.match(message, how);
        assert.ok(message.endsWith(text.trimEnd().split('\n').at(-1)), message);
      });
    }

    it('finds the nearest text deep in a huge file', async () => {
      const path = t.file('a.txt', `${'-\n'.repeat(300_000)}the last line of all\n`);
      const { message } = await t.fails('no_match', 'edit', { path, ...swap('the last line of awl', '') });
      assert.match(message, /differs at line 300001/);
    });

    it('notices an edit that is sent twice', async () => {
      const { message } = await t.refuses('no_match', 'a\nconst limit = 20;\n', [
        swap('const max = 10;', 'const limit = 20;'),
      ]);
      assert.match(message, /done already: new_string stands at line 2/);
    });

    it('notices an edit that builds on another of the same call', async () => {
      assert.match((await t.refuses('no_match', 'a\n', [swap('a', 'b'), swap('b', 'c')])).message, /Edit 1 writes it/);
    });

    it('says that a file is empty', async () => {
      assert.match((await t.refuses('no_match', '', [swap('a', 'b')])).message, /file is empty/);
    });
  });
});
