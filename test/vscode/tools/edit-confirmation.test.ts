import assert from 'node:assert/strict';
import fs from 'node:fs';
import {
  answerDialog,
  callJson,
  callText,
  dialog,
  insertUnsaved,
  makeFile,
  makeOutsideFile,
  numberedLines,
  replacing,
  setSetting,
  tryJson,
} from '../support';

/** Starts an edit, does something while its confirmation is open, accepts it, and returns the reply. */
async function acceptAfter(input, meanwhile) {
  const reply = tryJson('edit', input);
  await dialog().waitFor();
  await meanwhile();
  await answerDialog('Yes');
  return reply;
}

describe("an edit's confirmation", () => {
  it('shows the diff as plain text before anything is written', async () => {
    const markup = ['```', '[link](command:noop) **bold** <b>tag</b>', '````', '![image](picture.png) $(zap)'];
    const file = makeFile('a.txt', '```\nold\n');
    await acceptAfter(replacing(file.name, 'old', markup.join('\n')), async () => {
      const shown = (await dialog().innerText()).replaceAll('\u00a0', ' ');
      assert.ok(shown.includes('a.txt'), shown);
      assert.ok(shown.includes(['-old', ...markup.map((line) => `+${line}`)].join('\n')), shown);
      assert.equal(await dialog().locator('[data-href], img, b, strong, .codicon-zap').count(), 0);
      assert.equal(file.text(), '```\nold\n');
    });
    assert.equal(file.text(), `\`\`\`\n${markup.join('\n')}\n`);
  });

  it('leaves file and buffer alone when declined', async () => {
    const file = makeFile('a.txt', 'old\n');
    const editor = await file.open();
    await insertUnsaved(editor, 1, 'typed\n');
    const { version } = editor.document;
    await Promise.all([assert.rejects(callText('edit', replacing(file.name, 'old', 'new'))), answerDialog('Cancel')]);
    assert.deepEqual([file.text(), editor.document.version], ['old\n', version]);
  });

  it('still applies when the file changed elsewhere meanwhile', async () => {
    const text = `${numberedLines(10)}old\n`;
    const file = makeFile('a.txt', text);
    await acceptAfter(replacing(file.name, 'old', 'new'), () => file.write(`added\n${text}`));
    assert.equal(file.text(), `added\n${numberedLines(10)}new\n`);
  });

  it('does not cover changes that it did not show', async () => {
    const file = makeFile('a.txt', 'old\n');
    const input = { path: file.name, edits: [{ old_string: 'old', new_string: 'new', replace_all: true }] };
    const { error } = await acceptAfter(input, () => file.write('old\nanother old\n'));
    assert.equal(error?.code, 'stale');
    assert.equal(file.text(), 'old\nanother old\n');
  });

  it('does not bring back a file that was deleted meanwhile', async () => {
    const file = makeFile('a.txt', 'old\n');
    const { document } = await file.open();
    const { error } = await acceptAfter(replacing(file.name, 'old', 'new'), () => fs.rmSync(file.path));
    assert.equal(error?.code, 'not_found');
    assert.deepEqual([fs.existsSync(file.path), document.getText()], [false, 'old\n']);
  });

  it('does not follow a file that was renamed meanwhile', async () => {
    const file = makeFile('a.txt', 'old\n');
    const moved = `${file.path}.moved`;
    const { error } = await acceptAfter(replacing(file.name, 'old', 'new'), () => fs.renameSync(file.path, moved));
    assert.equal(error?.code, 'not_found');
    assert.deepEqual([fs.existsSync(file.path), fs.readFileSync(moved, 'utf8')], [false, 'old\n']);
  });

  const STILL_ASKS = {
    'a file outside the workspace': async () => {
      const file = makeOutsideFile('a.txt', 'old\n');
      await file.open();
      return file;
    },
    'a file that chat does not approve by default': () => makeFile('.vscode/tasks.json', '["old"]\n'),
    "a file that the user's chat settings do not approve": async () => {
      await setSetting('chat.tools.edits.autoApprove', { '**/*': true, '**/guarded.txt': false });
      return makeFile('guarded.txt', 'old\n');
    },
  };
  for (const [what, make] of Object.entries(STILL_ASKS)) {
    it(`appears in auto mode for ${what}`, async () => {
      await setSetting('keyhole.edits', 'auto');
      const file = await make();
      await Promise.all([callJson('edit', replacing(file.name, 'old', 'new')), answerDialog('Yes')]);
      assert.match(file.text(), /new/);
    });
  }
});
