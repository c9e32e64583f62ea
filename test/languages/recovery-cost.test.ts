import assert from 'node:assert/strict';
import { extract } from '../../src/languages/syntax/extract';
import { Grammars } from '../../src/languages/syntax/grammar';
import { ParsedText } from '../../src/languages/syntax/parsed-text';
import { DIST } from '../support/workspace';

const many = (make) => Array.from({ length: 200 }, (_, index) => make(index)).join('');
const functions = (prefix) => many((index) => `    int ${prefix}${index}(int n) { return n + ${index}; }\n`);
const BROKEN_CLASS = `    class Last {\n${many((index) => `        int m${index}();\n`)}        int bad() { return 1 +; }\n    };\n`;

describe('the cost of recovery', () => {
  const grammars = new Grammars(DIST);

  for (const margin of ['#define STEP 1', 'int atTheMargin;']) {
    it(`grows with the file, though members follow \`${margin}\``, async () => {
      const grammar = await grammars.load('cpp');
      const text = `namespace n {\n${functions('a')}${margin}\n${functions('b')}${BROKEN_CLASS}}\n`;
      let parsed = 0;
      const parse = (source) => ((parsed += source.length), grammar.parse(source));
      const counting = Object.create(grammar, { parse: { value: parse } });
      const { definitions, faults } = extract(new ParsedText(counting, text), text);
      assert.ok(parsed < 10 * text.length, `parsed ${parsed / text.length} times`);
      assert.deepEqual([definitions.filter(({ name }) => /^[abm]\d+$/.test(name)).length, faults.length], [600, 1]);
    });
  }
});
