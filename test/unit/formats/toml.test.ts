import assert from 'node:assert/strict';
import fc from 'fast-check';
import { parseTOML } from 'toml-eslint-parser';
import { read, repeat, SEED } from './support';

const KEYS = ['a', 'b', 'a.b', 'a.b.c', '"a".\'b\'', '"\\u0061"', 'b . a', ''];
const VALUES = String.raw`1|-0.5e+3|01|1_|0xdead_beef|0o8|+inf|true|True|1979-05-27 07:32:00Z|07:32|1979-13-01|1.
"x"|"\q"|"\u00e9\t"|'\q'|"""a""""|"""a""""""|'''a'b'''|"open|[1, "a", [2]]|[1,]|[,]|[1 2]|{}|{a = 1, b.c = 2}
{a = 1, a.b = 2}|{a.b = 1, a.c = 2}|{a = 1,}|{a}|[{a = 1, a = 2}]|1 # one|1 2|`
  .split(/[|\n]/)
  .concat('[\n  1, # one\n]', '"""\nb = \\\n  1"""', '{\n  a = 1\n}');

function isValid(text) {
  try {
    return !!parseTOML(text);
  } catch {
    return false;
  }
}

describe('TOML', () => {
  const key = fc.constantFrom(...KEYS);

  it('has an error in a value exactly where another parser finds one', () => {
    for (const value of VALUES)
      assert.equal(read('toml', `k = ${value}\n`).faults.length === 0, isValid(`k = ${value}\n`), value);
  });

  it('defines a name twice exactly where another parser says so', () => {
    const statement = fc
      .tuple(key, fc.constantFrom('[K]', '[[K]]', 'K = 1', 'K = {c = 1}'))
      .map(([name, form]) => form.replace('K', name));
    const agrees = (statements) =>
      assert.equal(read('toml', statements.join('\n')).faults.length === 0, isValid(statements.join('\n')));
    fc.assert(fc.property(fc.array(statement, { maxLength: 4 }), agrees), {
      seed: SEED,
      numRuns: Number(process.env.RUNS ?? 1000),
    });
  });

  it('doubts what needs TOML 1.1, which older parsers refuse', () => {
    assert.deepEqual(
      ['a = {b = 1}', 'a = {b = 1, }', 'a = {\nb = 1}'].map((text) => read('toml', text).doubts.length),
      [0, 1, 1],
    );
  });

  it('keeps every table of a large file that ends in an error', () => {
    const { symbols, faulty } = read('toml', `${repeat(5000, (index) => `[t${index}]\nk = 1\n`).join('')}x =\n`);
    assert.deepEqual([symbols.length, faulty], [10_001, [10_001]]);
  });
});
