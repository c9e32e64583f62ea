import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Notebook } from '../../../src/text/notebook';
import { applySplices } from '../../../src/text/splices';
import { SEED } from './support';

const linesOf = (source) => source.match(/[^\n]*\n|[^\n]+/g) ?? [];
const PICTURE = { output_type: 'display_data', data: { 'image/png': 'QUJD'.repeat(500), 'text/plain': ['"source"'] } };
const code = (source) => ({ cell_type: 'code', metadata: { source: ['no'] }, outputs: [PICTURE], source });
const WRITERS = {
  Jupyter: (sources) => `${JSON.stringify({ cells: sources.map((one) => code(linesOf(one))) }, null, 1)}\n`,
  Windows: (sources) => WRITERS.Jupyter(sources).replaceAll('\n', '\r\n'),
  'one line': (sources) => JSON.stringify({ cells: sources.map((one) => code(linesOf(one))) }),
  strings: (sources) => JSON.stringify({ cells: sources.map(code) }, null, 2),
  ASCII: (sources) =>
    WRITERS.Jupyter([...sources, 'é'])
      .replaceAll('é', '\\u00e9')
      .replaceAll('🦊', '\\ud83e\\udd8a'),
};
const edited = (json, change) => {
  const notebook = Notebook.parse(json);
  return applySplices(json, notebook.splicesFor(change(notebook.text)));
};

describe('the source view of a notebook', () => {
  it('has each line of source at its line in the JSON, and no output', () => {
    const json = WRITERS.Jupyter(['a = "é"\nb\n', '', 'c']);
    const { text, keepsLines } = Notebook.parse(json);
    const lineOf = (whole, part) => whole.split('\n').findIndex((line) => line.includes(part));
    assert.ok(keepsLines);
    assert.deepEqual(
      [lineOf(text, 'a = "é"'), text.split('\n').indexOf('c')],
      [lineOf(json, 'a = '), lineOf(json, '"c"')],
    );
    assert.deepEqual(text.split('\n').filter(Boolean), [
      '# %% [0] (python) ⋯ png 2 KB',
      'a = "é"',
      'b',
      '# %% [1] ⋯ png 2 KB',
      '# %% [2] ⋯ png 2 KB',
      'c',
    ]);
    assert.equal(Notebook.parse(WRITERS['one line'](['a\nb'])).keepsLines, false);
  });

  for (const [name, write] of Object.entries(WRITERS)) {
    it(`gives, after an edit, the file that its writer would: ${name}`, () => {
      const source = fc
        .array(fc.constantFrom('a', '"é\\', '\n', '\t', '🦊'), { maxLength: 8 })
        .map((parts) => parts.join('').replace(/\n+$/, ''));
      const agrees = (first, old, wanted) => {
        const json = write([first, old, 'z']);
        const replace = (text) => text.replace(/(\[1\].*\n)[^]*?(?=# %% \[2\])/, (_, marker) => `${marker}${wanted}\n`);
        assert.equal(edited(json, replace), write([first, wanted, 'z']));
      };
      fc.assert(fc.property(source, source, source, agrees), { seed: SEED });
    });
  }

  it('keeps the line break at the end of a source', () => {
    assert.equal(
      edited(WRITERS.Jupyter(['x\n']), (text) => text.replace('x', 'y')),
      WRITERS.Jupyter(['y\n']),
    );
  });

  it('refuses an edit that adds, joins or retypes cells', () => {
    for (const change of [
      (text) => `${text}# %% [2]\nc\n`,
      (text) => text.replace(/# %% \[1\].*/, ''),
      (text) => text.replace('[1]', '[1] md'),
      (text) => `x${text}`,
    ])
      assert.throws(() => edited(WRITERS.Jupyter(['a', 'b']), change), { code: 'unsupported' });
  });

  it('is not made of what it could not write back', () => {
    const odd = [
      '{"cells": [',
      'null',
      '{"cells": []}',
      '{"cells": [null]}',
      '{"cells": [{"source": [1]}]}',
      '{"cells": [{"source": ["a"], "source": ["b"]}]}',
    ];
    for (const json of [...odd, WRITERS.Jupyter(['# %% [1]'])]) assert.equal(Notebook.parse(json), undefined, json);
  });
});
