import assert from 'node:assert/strict';
import { detectLanguage } from '../../../src/outline/language';
import { LANGUAGES, outlineOf } from '../../languages/samples';
import { useWorkspace } from '../../support/workspace';

const OUTLINES = [
  ['make', 'a recipe prefix', '.RECIPEPREFIX = >\nall:\n> echo a: b\n', '1-1 .RECIPEPREFIX, 2-3 all'],
  ['make', 'a conditional after a rule', 'a:\n\tx\nifdef B\nb:\n\ty\nendif\n', '1-2 a, 4-5 b'],
  ['make', 'one recipe for two heads', 'ifdef B\na: b\nelse\nc: d\nendif\n\tx\n', '2-2 a, 4-4 c'],
  ['make', 'rules in a define', 'define rule\n$(1): b\n\tx\nendef\n$(eval $(call rule,a:b))\n', '1-4 rule'],
  ['make', 'computed names', '$(OUT:.c=.o): x\n$(A)_LIBS += -lm\n', '1-1 $(OUT:.c=.o), 2-2 $(A)_LIBS'],
  ['dockerfile', 'another escape', '# escape=`\nfrom a as b\nRUN dir c:\\ `\n  /s\n', '2-4 b, 3-4 b.RUN'],
  ['dockerfile', 'a quoted <<', 'FROM a\nRUN echo "<<X"\nENV A some words\n', '1-3 a, 2-2 a.RUN, 3-3 a.A'],
];
const REFUSED = [
  ['Makefile', 'all:\n\tcc a.c\n', '\tcc', '    cc'],
  ['Makefile', 'all:\n\tcc a.c\n', 'all:', 'all'],
  ['Makefile', 'define a\nb\nendef\n', 'endef', ''],
  ['Makefile', 'ifdef A\nB = 1\nendif\n', 'endif', ''],
  ['Dockerfile', 'FROM a\nRUN b \\\n  && c\n', 'b \\', 'b'],
  ['Dockerfile', 'FROM a\nRUN <<X\nb\nX\n', 'b\nX', 'b'],
  ['Dockerfile', 'FROM a AS b\n', ' AS', ''],
];

describe('Makefiles and Dockerfiles', () => {
  const t = useWorkspace();

  for (const [language, title, text, wanted] of OUTLINES) {
    it(`${language}: reads ${title}`, async () => {
      const { symbols, faults } = await outlineOf(t, language, text);
      const rows = symbols.map(({ from, to, address }) => `${from}-${to} ${address}`);
      assert.deepEqual([rows.join(', '), faults], [wanted, []]);
    });
  }

  for (const [name, text, old, typed] of REFUSED) {
    it(`${name}: refuses ${JSON.stringify(typed)} in place of ${JSON.stringify(old)}`, () =>
      t.fails('syntax', 'edit', { path: t.file(name, text), old_string: old, new_string: typed }));
  }

  it('knows a Dockerfile with a suffix by its text, and leaves code of that name alone', () => {
    const idOf = (name, text) => detectLanguage(LANGUAGES, { name }, text)?.id;
    assert.equal(idOf('Dockerfile.dev', '# Dev.\nARG A=1\n\nFROM node:22 AS dev\n'), 'dockerfile');
    assert.equal(idOf('Dockerfile.lint', 'ARG\tA\n \nFROM    golang:1  AS\tlint \n'), 'dockerfile');
    assert.equal(idOf('dockerfile.go', 'package main\n'), 'go');
    assert.equal(idOf('letter', 'FROM the desk of nobody\n'), undefined);
  });
});
