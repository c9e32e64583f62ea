import assert from 'node:assert/strict';
import fc from 'fast-check';
import { anchorLetters } from '../../../src/text/anchors';
import { Lines } from '../../../src/text/lines';
import { anchorIn, rows, swap, useEdits } from './support';

describe('an edit by anchors', () => {
  const t = useEdits({ inMemory: true });

  const CASES: [string, string, object, string][] = [
    ['replaces a line', 'a\nb\nc\n', { start: 2, new_string: 'x' }, 'a\nx\nc\n'],
    ['replaces a range', 'a\nb\nc\n', { start: 1, end: 2, new_string: 'x' }, 'x\nc\n'],
    ['ignores one final newline', 'a\nb\n', { start: 1, new_string: 'x\n\n' }, 'x\n\nb\n'],
    ['blanks a line with a newline', 'a\nb\n', { start: 1, new_string: '\n' }, '\nb\n'],
    ['deletes with ""', 'a\nb\n', { start: 1, new_string: '' }, 'b\n'],
    ['deletes every line', 'a\nb', { start: 1, end: 2, new_string: '' }, ''],
    ['inserts before the start', 'a\nb\n', { start: 1, end: 2, position: 'before', new_string: 'x' }, 'x\na\nb\n'],
    ['inserts after the end', 'a\nb\n', { start: 1, end: 2, position: 'after', new_string: 'x' }, 'a\nb\nx\n'],
    ['appends without a final newline', 'a\r\nb', { start: 2, position: 'after', new_string: 'x\n' }, 'a\r\nb\r\nx'],
    ['deletes a last line that had no newline', 'a\r\nb', { start: 2, new_string: '' }, 'a'],
    ['inserts after the BOM', '\ufeffa\n', { start: 1, position: 'before', new_string: 'x' }, '\ufeffx\na\n'],
    ['keeps a lone CR from joining an LF', 'a\rb\nc\n', { start: 2, new_string: '\n' }, 'a\r\r\nc\n'],
  ];
  for (const [name, before, edit, after] of CASES) {
    it(name, () =>
      t.turns(before, (at) => [{ ...edit, start: at(edit['start']), end: edit['end'] && at(edit['end']) }], after),
    );
  }

  it('takes an anchor that was pasted with its line', () =>
    t.turns('a\n', (at) => [{ start: `${at(1)}|a`, new_string: 'b' }], 'b\n'));

  it('answers a bare line number with the anchors to use', async () => {
    const path = t.file('a.txt', rows(20));
    const { rev, message } = await t.fails('bad_input', 'edit', { path, edits: [{ start: 12, new_string: 'x' }] });
    await t.ok('edit', { path, rev, edits: [{ start: anchorIn(message, 12), new_string: 'x' }] });
    assert.equal(t.disk(path), rows(20).replace('row 12', 'x'));
  });

  it('refuses text that carries a gutter or a cut marker', async () => {
    const text = `first\nsecond\n${'x'.repeat(5000)}\n`;
    await t.refuses('bad_input', text, (at) => [{ start: at(1), new_string: `new\n${at(2)}|changed` }]);
    await t.refuses('bad_input', text, (at) => [{ start: at(1), end: at(2), new_string: '1|one\n2|two' }]);
    await t.refuses('bad_input', text, [swap('1|first\n2|second', 'x')]);
    const { ranges } = await t.ok('lines', { path: t.file('a.txt', text), from: 3 });
    await t.refuses('bad_input', text, (at) => [{ start: at(3), new_string: ranges[0].content }]);
  });

  it('writes text that only looks like a gutter', async () => {
    await t.turns('1|ann\n2|bob\n', (at) => [{ start: at(2), new_string: '2|eve\n3|bob' }], '1|ann\n2|eve\n3|bob\n');
    await t.turns('a\n', [swap('a', '10am|standup')], '10am|standup\n');
  });

  it('warns of a doubled boundary line, and does not repair it', async () => {
    const edit = (new_string) => (at) => [{ start: at(2), new_string }];
    assert.match((await t.turns('{\n  a\n}\n', edit('  b\n}'), '{\n  b\n}\n}\n')).warnings[0], /line below/);
    assert.match((await t.turns('{\n  a\n}\n', edit('{\n  b'), '{\n{\n  b\n}\n')).warnings[0], /line above/);
    assert.deepEqual((await t.turns('{\n  a\n}\n', edit('  b'), '{\n  b\n}\n')).warnings, []);
  });

  it('warns that a placeholder comment stands for no code', async () => {
    const comment = '// ...existing code...';
    const { warnings } = await t.turns('a\n', (at) => [{ start: at(1), new_string: comment }], `${comment}\n`);
    assert.match(warnings[0], /written literally/);
  });
});

describe("an anchor's letters", () => {
  const lettersOf = (text, line) => anchorLetters(new Lines(text))(line);

  it('depend on the nearest lines that are not blank', () => {
    assert.notEqual(lettersOf('a\n\n}\nz', 3), lettersOf('b\n\n}\nz', 3));
    assert.notEqual(lettersOf('a\n}\n\ny', 2), lettersOf('a\n}\n\nz', 2));
    assert.equal(lettersOf('far\na\n}\nz', 3), lettersOf('a\r\n\r\n}\r\nz\r\nfar', 3));
  });

  it('are the same in whatever order lines are asked for', () => {
    const lines = fc.array(fc.constantFrom('', ' ', 'a', 'b'), { minLength: 6, maxLength: 6 });
    const property = fc.property(lines, fc.array(fc.integer({ min: 1, max: 6 })), (list, order) => {
      const text = `${list.join('\n')}\n`;
      const letters = anchorLetters(new Lines(text));
      for (const line of [...order, 1, 2, 3, 4, 5, 6]) assert.equal(letters(line), lettersOf(text, line));
    });
    fc.assert(property, { seed: 1 });
  });
});
