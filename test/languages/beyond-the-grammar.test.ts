import assert from 'node:assert/strict';
import { useWorkspace } from '../support/workspace';
import { outlineOf } from './samples';

const CASES = [
  [
    'scala',
    'an indented body ends before the next doc comment, and with its end marker',
    'object A:\n  def f =\n    def in = 1\n    in\n\n  /** Doc. */\n  def g =\n    2\n  end g\nend A\n',
    '1-10 A, 2-4 A.f, 3-3 A.f.in, 6-9 A.g',
  ],
  ['scala', 'arrows of one character', 'def f = for (a ← b) yield a.map { case c ⇒ c }\n', '1-1 f'],
  [
    'swift',
    'macros, typed throws and package access',
    'struct A {\n  package func f() throws(E) { #expect(a) }\n  nonisolated(unsafe) var z = 1\n}\n#Preview {\n  A()\n}\n',
    '1-4 A, 2-2 A.f, 3-3 A.z',
  ],
  ['dart', 'an unnamed library and a label', 'library;\n\nvoid f() {\n  outer:\n  for (;;) {}\n}\n', '3-6 f'],
  ['dart', 'an index operator', 'class A {\n  int operator [](int at) => 1;\n}\n', '1-3 A, 2-2 A.[]'],
];

describe('what a grammar misreads', () => {
  const t = useWorkspace();

  for (const [language, title, text, wanted] of CASES) {
    it(`${language}: ${title}`, async () => {
      const { symbols, faults } = await outlineOf(t, language, text);
      const rows = symbols.map(({ from, to, address }) => `${from}-${to} ${address}`);
      assert.deepEqual([rows.join(', '), faults], [wanted, []]);
    });
  }
});
