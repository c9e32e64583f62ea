import assert from 'node:assert/strict';
import { changedLines } from '../../../src/text/hunks';
import { Lines } from '../../../src/text/lines';
import { EditHistory, tallyOf } from '../../../src/hosts/vscode/activity/edit-history';
import { Savings } from '../../../src/hosts/vscode/activity/savings';

function change(oldText, newText) {
  const [before, after] = [new Lines(oldText), new Lines(newText)];
  return { before, after, hunks: changedLines(before, after) };
}

const fileCalled = (name) => ({ uri: `file:///${name}`, name, label: name });
const namesIn = (history) => history.all.map(({ file }) => file.name);

describe('the history of edits', () => {
  it('forgets the oldest when it holds too many', () => {
    const history = new EditHistory({ count: 2, bytes: Infinity });
    const [first] = ['a', 'b', 'c'].map((name) => history.add(fileCalled(name), change('1', '2')));
    assert.deepEqual(namesIn(history), ['c', 'b']);
    assert.equal(history.find(first.id), undefined);
  });

  it('forgets the oldest when it holds too much, but none for an edit that could never fit', () => {
    const history = new EditHistory({ count: 50, bytes: 1000 });
    for (const name of ['a', 'b', 'c']) history.add(fileCalled(name), change('1'.repeat(100), '2'.repeat(100)));
    assert.equal(history.add(fileCalled('huge'), change('1'.repeat(1000), '')), undefined);
    assert.deepEqual(namesIn(history), ['c', 'b']);
  });

  it('counts added and removed lines', () => {
    assert.equal(tallyOf(change('a\nb\nc\nd\n', 'a\nB\nB\nB\nc\n')), '+3 −2');
  });
});

describe('the estimate of savings', () => {
  it('counts each revision of each file once, and every reply', () => {
    const savings = new Savings();
    savings.add(10, { key: 'a', rev: 'one', tokens: 1000 });
    savings.add(20, { key: 'a', rev: 'two', tokens: 1100 });
    savings.add(30, { key: 'a', rev: 'one', tokens: 1000 });
    savings.add(40, { key: 'copy of a', rev: 'one', tokens: 1000 });
    assert.deepEqual([savings.returned, savings.whole, savings.saved], [100, 3100, 3000]);
  });

  it('charges for failed reads, and can be negative', () => {
    const savings = new Savings();
    savings.add(30);
    savings.add(25, { key: 'a', rev: 'one', tokens: 5 });
    assert.equal(savings.saved, -50);
  });
});
