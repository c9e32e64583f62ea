import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  afterTest,
  answerDialog,
  callJson,
  insertUnsaved,
  makeFile,
  numberedLines,
  openTabs,
  page,
  replacing,
  setSetting,
  until,
} from '../support';

const flags = ({ applied, saved, undoable }) => ({ applied, saved, undoable });

describe('an edit in the editor', () => {
  beforeEach(() => setSetting('keyhole.edits', 'auto'));

  it('saves a clean file, and is one undo step', async () => {
    const file = makeFile('a.txt', 'one\ntwo\nthree\n');
    const editor = await file.open();
    await insertUnsaved(editor, 1, 'earlier\n');
    await editor.document.save();
    const edits = [
      { old_string: 'one', new_string: '1' },
      { old_string: 'three', new_string: '3\n4' },
    ];
    assert.deepEqual(flags(await callJson('edit', { path: file.name, edits })), {
      applied: true,
      saved: true,
      undoable: true,
    });
    assert.equal(file.text(), 'earlier\n1\ntwo\n3\n4\n');
    assert.equal(editor.document.isDirty, false);

    await vscode.commands.executeCommand('undo');
    await until('the undo shows', () => editor.document.getText() !== file.text());
    assert.equal(editor.document.getText(), 'earlier\none\ntwo\nthree\n');
  });

  it('keeps unsaved typing, and does not save it', async () => {
    const file = makeFile('a.txt', 'one\ntwo\n');
    const { document } = await file.open();
    await page.keyboard.type('typed ');
    await until('the typing shows', () => document.getText().startsWith('typed '));
    const reply = await callJson('edit', replacing(file.name, 'two', '2'));
    assert.deepEqual(flags(reply), { applied: true, saved: false, undoable: true });
    assert.equal(document.getText(), 'typed one\n2\n');
    assert.equal(file.text(), 'one\ntwo\n');

    await vscode.commands.executeCommand('undo');
    await until('the undo shows', () => !document.getText().includes('2'));
    assert.equal(document.getText(), 'typed one\ntwo\n');
  });

  it('leaves the cursor on its text when the lines around it are rewritten', async () => {
    const file = makeFile('a.txt', 'first\r\nsecond\r\nthird\r\n');
    const editor = await file.open({ selection: new vscode.Range(2, 2, 2, 2) });
    await callJson('edit', replacing(file.name, 'first\nsecond\nthird', 'first\n\nsecond\nthird'));
    await page.keyboard.type('|');
    await until('the key shows', () => editor.document.isDirty);
    assert.equal(editor.document.getText(), 'first\r\n\r\nsecond\r\nth|ird\r\n');
  });

  it('reaches an untitled document', async () => {
    const document = await vscode.workspace.openTextDocument({ content: 'draft\n' });
    await vscode.window.showTextDocument(document);
    const edit = callJson('edit', replacing(document.uri.toString(), 'draft', 'final'));
    const [{ saved }] = await Promise.all([edit, answerDialog('Yes')]); // it is in no workspace folder
    assert.deepEqual([document.getText(), saved], ['final\n', false]);
  });

  it('opens no tab, and leaves the focus where it is', async () => {
    const [background, closed] = [makeFile('background.txt', 'old\n'), makeFile('closed.txt', 'old\n')];
    await background.open();
    const { document } = await makeFile('active.txt', '').open();
    for (const file of [background, closed]) {
      await callJson('edit', replacing(file.name, 'old', 'new'));
      assert.equal(file.text(), 'new\n');
    }
    await page.keyboard.type('here');
    await until('the keys reach the same editor', () => document.getText() === 'here');
    assert.deepEqual(openTabs(), ['background.txt', 'active.txt']);
  });

  it('keeps a same-size change that the editor has not noticed yet', async () => {
    const file = makeFile('a.txt', 'aaa\nold\n');
    const { document } = await file.open();
    file.write('bbb\nold\n');
    await callJson('edit', replacing(file.name, 'old', 'new'));
    assert.equal(file.text(), 'bbb\nnew\n');
    assert.equal(document.isDirty, false);
  });

  it('reports the rev of the text that format-on-save leaves', async () => {
    const file = makeFile('a.txt', 'one\ntwo\n');
    const formatter = vscode.languages.registerDocumentFormattingEditProvider('plaintext', {
      provideDocumentFormattingEdits: () => [vscode.TextEdit.insert(new vscode.Position(0, 0), 'formatted\n')],
    });
    afterTest(() => formatter.dispose());
    await setSetting('editor.formatOnSave', true);
    await file.open();
    const { rev } = await callJson('edit', replacing(file.name, 'two', '2'));
    assert.equal(file.text(), 'formatted\none\n2\n');
    assert.equal(rev, (await callJson('lines', { path: file.name })).rev);
  });

  it('queues behind others, so that all of them land', async () => {
    const file = makeFile('a.txt', numberedLines(12));
    await file.open();
    const numbers = Array.from({ length: 12 }, (_, index) => index + 1);
    const pathFor = (number) => [file.name, file.path, file.uri.toString()][number % 3];
    await Promise.all(numbers.map((n) => callJson('edit', replacing(pathFor(n), `line ${n} `, `row ${n} `))));
    assert.equal(file.text(), numberedLines(12).replaceAll('line', 'row'));
  });
});
