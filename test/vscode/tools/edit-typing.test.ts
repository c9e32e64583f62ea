import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { callJson, makeFile, page, setSetting, tryJson, until } from '../support';

/** Waits for both even if one fails, so that no key is pressed after the test. */
const together = (...tasks) => Promise.allSettled(tasks).then(() => Promise.all(tasks));

describe('edits that arrive while the user types', () => {
  let file, document, typed;

  beforeEach(async () => {
    await setSetting('keyhole.edits', 'auto');
    await setSetting('editor.quickSuggestions', { other: 'off', comments: 'off', strings: 'off' });
    file = makeFile('a.txt', 'count 0;\n count 0.\n');
    ({ document } = await file.open({ selection: new vscode.Range(1, 0, 1, 0) }));
    typed = '';
  });

  /** Real key presses, each of which moves the second counter. */
  async function typeWord() {
    const keys = `word${typed.length}${typed.length % 3 ? ' ' : '\n'}`;
    typed += keys;
    await page.keyboard.type(keys, { delay: 30 });
  }

  /** Raises the counters above and below the cursor. */
  const increment = (count) => ({
    path: file.name,
    edits: [';', '.'].map((end) => ({ old_string: `count ${count}${end}`, new_string: `count ${count + 1}${end}` })),
  });

  async function assertNothingLost(count) {
    await page.keyboard.type('!');
    await until('the last key shows', () => document.getText().includes('!'));
    assert.equal(document.getText(), `count ${count};\n${typed}! count ${count}.\n`);
  }

  it('all land, and so does every key', async () => {
    for (let count = 0; count < 20; count++) {
      const { version } = document;
      const editMidWord = async () => {
        await until('the word has begun', () => document.version > version);
        await callJson('edit', increment(count));
      };
      await together(typeWord(), editMidWord());
    }
    await assertNothingLost(20);
  });

  // VS Code refuses an edit while a key is in flight, and on a busy machine one always is.
  it('land whole or are refused when the typing never pauses', async () => {
    let [count, isTyping] = [0, true];
    const type = async () => {
      while (typed.length < 120) await typeWord();
    };
    const edit = async () => {
      while (isTyping) {
        const { error } = await tryJson('edit', increment(count));
        if (error) assert.match(error.message, /keeps changing/);
        else count++;
      }
    };
    await together(
      edit(),
      type().finally(() => (isTyping = false)),
    );
    await assertNothingLost(count);
  });
});
