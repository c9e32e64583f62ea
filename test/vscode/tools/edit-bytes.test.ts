import assert from 'node:assert/strict';
import { callError, callJson, makeFile, replacing, setSetting } from '../support';

const utf8 = (text) => Buffer.from(text);
const latin1 = (text) => Buffer.from(text, 'latin1');
const utf16 = (text) => Buffer.from(text, 'utf16le');

/** `undoable` is false where saving from the editor would change other bytes. */
const CASES = {
  CRLF: { encode: utf8, text: 'one\r\nold\r\nthree', undoable: true },
  'a UTF-8 BOM': { encode: utf8, text: '\uFEFFone\nold\n', undoable: true },
  'UTF-16 with a BOM': { encode: utf16, text: '\uFEFFcafé\nold\n', undoable: true },
  'mixed line endings': { encode: utf8, text: 'one\r\nold\nthree\r\nfour\rfive\n', undoable: false },
  'windows-1252': { encode: latin1, text: 'un café très serré\nold\n', undoable: false },
  'UTF-16 without a BOM': { encode: utf16, text: 'one line of text\nold\nand another\n', undoable: false },
};

describe('an edit of an open file', () => {
  beforeEach(() => setSetting('keyhole.edits', 'auto'));

  for (const [name, { encode, text, undoable }] of Object.entries(CASES)) {
    it(`keeps ${name}`, async () => {
      const file = makeFile('a.txt', encode(text));
      const { document } = await file.open();
      const reply = await callJson('edit', replacing(file.name, 'old', 'newer'));
      assert.deepEqual(file.bytes(), encode(text.replace('old', 'newer')));
      assert.deepEqual([reply.saved, reply.undoable, document.isDirty], [true, undoable, false]);
    });
  }

  it('writes in files.encoding, and refuses what that cannot hold', async () => {
    await setSetting('files.encoding', 'windows1252');
    const file = makeFile('a.txt', latin1('café\nold\n'));
    await file.open();
    await callError('unsupported', 'edit', replacing(file.name, 'old', '茶'));
    assert.equal((await callJson('edit', replacing(file.name, 'old', 'thé'))).undoable, true);
    assert.deepEqual(file.bytes(), latin1('café\nthé\n'));
  });
});
