import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import {
  afterTest,
  callJson,
  callText,
  insertUnsaved,
  makeFile,
  numberedLines,
  page,
  replacing,
  setSetting,
  until,
} from '../support';
import {
  activity,
  eventually,
  execute,
  fromPalette,
  makeCart,
  notification,
  pick,
  pickerCalled,
  pickerRows,
  selectedText,
  showViews,
  statusBar,
} from './window';

const savings = () => statusBar().locator('[id="keyhole.keyhole.savings"]');

async function startAfresh() {
  await showViews();
  await execute('keyhole.clearActivity');
  await setSetting('keyhole.edits', 'auto');
}

/** The tokens of the whole files that the status bar sets the reads against. */
async function wholeTokens() {
  const label = await savings().getAttribute('aria-label');
  return Number(/hold ~([\d,]+)/.exec(label)?.[1].replaceAll(',', ''));
}

describe('the activity view', () => {
  beforeEach(startAfresh);

  it('says what it is for until a call is made', async () => {
    await activity.pane().getByText('No calls yet').waitFor();
  });

  it('lists edits and reads, newest first, with tool, file, ranges and cost', async () => {
    const { name } = makeCart();
    await callText('skeleton', { path: name });
    await callText('symbol', { path: name, symbols: ['Cart.add'] });
    await callText('edit', replacing(name, 'return 190', 'return 210'));
    await callText('grep', { path: name, pattern: 'FREE_SHIPPING' });
    await callText('lines', { path: name, from: 8, to: 15 });
    const shown = async () =>
      (await activity.rows()).map(({ label, description }) => `${label}: ${description.replace(/~[\d.]+K?/g, 'N')}`);
    await eventually(shown, [
      'Edits: 1 call',
      'cart.ts 130: +1 −1 · N of N · edit',
      'Reads: 4 calls · N of N tokens',
      'cart.ts 8-15: N of N · lines',
      'cart.ts 4, 129: N of N · grep',
      'cart.ts 53-63: N of N · symbol',
      'cart.ts: N of N · skeleton',
    ]);
  });

  it('opens the lines of a read on a click', async () => {
    await callText('lines', { path: makeFile('a.txt', numberedLines(300)).name, from: 200, to: 201 });
    await activity.click('a.txt 200-201');
    await eventually(selectedText, 'this is line 200 of the file\nthis is line 201 of the file');
  });

  it('marks a call that failed, and logs why', async () => {
    afterTest(() => execute('workbench.action.closePanel'));
    await assert.rejects(callText('lines', { path: 'nowhere.txt' }));
    await eventually(() => activity.describes('nowhere.txt'), 'failed: not found · lines');
    await activity.button('Show Log');
    await until('the log has it', () =>
      vscode.workspace.textDocuments.some(
        (document) =>
          document.uri.scheme === 'output' && /keyhole_read_lines: not_found.*nowhere/.test(document.getText()),
      ),
    );
  });

  it('is emptied by its button', async () => {
    await callText('skeleton', { path: 'src/cart.ts' });
    await activity.row('cart.ts').waitFor();
    await activity.button('Clear Activity');
    await activity.pane().getByText('No calls yet').waitFor();
    await savings().waitFor({ state: 'hidden' });
  });
});

describe('the status bar item', () => {
  beforeEach(startAfresh);

  it('is labelled as an estimate, and counts a file once per revision', async () => {
    const file = makeCart();
    const { file_tokens } = await callJson('skeleton', { path: file.name });
    await callText('lines', { path: file.name, to: 3 });
    await callText('lines', { path: file.name, to: 4 });
    await activity.row('cart.ts 1-4').waitFor();
    assert.equal(await wholeTokens(), file_tokens);
    assert.match(await savings().innerText(), /tokens (saved|extra) \(est\.\)/);

    file.write(`${file.text()}// more\n`);
    const changed = await callJson('skeleton', { path: file.name });
    await eventually(wholeTokens, file_tokens + changed.file_tokens);
  });

  it('opens the view, and can be turned off', async () => {
    await execute('workbench.view.explorer');
    await callText('skeleton', { path: 'src/cart.ts' });
    await savings().click();
    await eventually(() => activity.row('cart.ts').count(), 1);
    await setSetting('keyhole.statusBar', false);
    await savings().waitFor({ state: 'hidden' });
  });
});

describe('recent edits', () => {
  const ORIGINAL = numberedLines(40);
  beforeEach(startAfresh);

  async function edited(name) {
    const file = makeFile(name, ORIGINAL);
    await callText('edit', replacing(file.name, 'line 20 of', 'LINE TWENTY of'));
    return file;
  }

  const diffSides = () =>
    until('a diff is open', async () => {
      const { input } = vscode.window.tabGroups.activeTabGroup.activeTab ?? {};
      if (!(input instanceof vscode.TabInputTextDiff)) return undefined;
      const textOf = async (uri) => (await vscode.workspace.openTextDocument(uri)).getText();
      return [await textOf(input.original), await textOf(input.modified)];
    });

  it('open as a diff on a click, which can revert them', async () => {
    const file = await edited('click.txt');
    await activity.click('click.txt 20');
    assert.deepEqual(await diffSides(), [ORIGINAL, file.text()]);
    await page.locator('.editor-actions').getByRole('button', { name: 'Revert Edit' }).click();
    await eventually(() => file.text(), ORIGINAL);
  });

  it('are reviewed from the palette, newest first', async () => {
    const older = await edited('older.txt');
    await edited('newer.txt');
    await fromPalette('Review Recent Edits');
    await pickerCalled('Pick the edit to review');
    assert.match(await pickerRows().first().innerText(), /newer\.txt 20.*\+1 −1.*LINE TWENTY/s);
    await pick('Pick the edit to review', 'older.txt');
    assert.deepEqual(await diffSides(), [ORIGINAL, older.text()]);
  });

  it('are reverted from the palette, though their lines have moved', async () => {
    const file = await edited('moved.txt');
    file.write(`a new first line\n${file.text()}`);
    await fromPalette('Revert Edit');
    await pick('Pick the edit to revert', 'moved.txt');
    await eventually(() => file.text(), `a new first line\n${ORIGINAL}`);
    await eventually(() => activity.describes('moved.txt 20'), 'reverted · edit');
  });

  it("are reverted from their row, and the user's unsaved typing stays", async () => {
    const file = await edited('typed.txt');
    const saved = file.text();
    const editor = await file.open();
    await insertUnsaved(editor, 1, 'typed\n');
    await activity.action('typed.txt 20', 'Revert Edit');
    await eventually(() => editor.document.getText(), `typed\n${ORIGINAL}`);
    assert.equal(file.text(), saved);
  });

  it('are not reverted once their lines have changed, and the reason is given', async () => {
    const file = await edited('changed.txt');
    const changed = file.write(file.text().replace('TWENTY', 'TWENTY AGAIN')).text();
    await activity.action('changed.txt 20', 'Revert Edit');
    await notification(/was not reverted.*line 20 has changed since/);
    assert.equal(file.text(), changed);
  });

  it('do not include a dry run', async () => {
    const file = makeFile('dry.txt', ORIGINAL);
    await callText('edit', { ...replacing(file.name, 'line 20 of', 'LINE TWENTY of'), dry_run: true });
    await until('it is listed', async () => /nothing written/.test((await activity.rows())[1]?.description));
    await execute('keyhole.revertEdit', file.uri);
    await notification('There is no edit by Keyhole to revert in this file.');
  });
});
