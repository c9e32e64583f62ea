import assert from 'node:assert/strict';
import { Lines } from '../../../src/text/lines';
import { revisionOf } from '../../../src/text/snapshot';
import { unparsedLines } from '../../../src/tools/syntax';
import { useWorkspace } from '../../support/workspace';

describe('the lines shown as not parsed', () => {
  const t = useWorkspace();
  const outlineOf = (language, text) =>
    t.services.analyzer.outline({ key: 'a', language, rev: revisionOf(text), text });

  /** As if the grammar had failed on `line`, and found no symbol there. */
  async function shownFor(language, text, line) {
    const lines = new Lines(text);
    const span = lines.spanOf({ from: line, to: line });
    const outline = await outlineOf(language, text);
    const symbols = outline.symbols.filter((symbol) => symbol.line < line);
    return unparsedLines(t.services, 'a', { ...outline, symbols, faults: [{ ...span, piece: span }] }, lines);
  }

  it('leave out valid code that the grammar does not know', async () => {
    const text = 'function A() {\n  return <p>Terms & Conditions</p>;\n}\n';
    const outline = await outlineOf('tsx', text);
    assert.notDeepEqual(outline.faults, []);
    assert.deepEqual(await unparsedLines(t.services, 'a.tsx', outline, new Lines(text)), []);
  });

  for (const [what, language, text] of [
    ['a real error', 'typescript', 'function f() {\n  g(1 +);\n}\n'],
    ['a function that may be missing', 'python', 'a = 1\ndef f(): pass\n'],
    ['a member that may be missing', 'typescript', 'class A {\n  b = 1;\n}\n'],
    ['a language with no exact parser', 'go', 'func f() {\n\tg()\n}\n'],
  ]) {
    it(`keep ${what}`, async () => assert.deepEqual(await shownFor(language, text, 2), [{ from: 2, to: 2 }]));
  }

  it('cost nothing in a file that parsed', async () => {
    const outline = await outlineOf('typescript', 'f();\n');
    assert.deepEqual(await unparsedLines({ analyzer: undefined }, 'a.ts', outline, new Lines('f();\n')), []);
  });
});
