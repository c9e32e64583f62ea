import assert from 'node:assert/strict';
import { swap, useEdits } from './support';

describe('the syntax guard', () => {
  const t = useEdits();

  const BREAKS: [string, string, string, string][] = [
    ['a.ts', 'function f() {\n  return 1;\n}\n', '1;\n}', '1;'],
    ['a.js', 'const a = "x";\n', '"x"', '"x'],
    ['a.py', 'def f():\n    a()\n    b()\n', '    b()', '      b()'],
    ['a.py', 'def f():\n    a()\n\nb()\n', '    a()\n', ''],
    ['a.go', 'package a\n\nfunc f() {\n\tg(1)\n}\n', 'g(1)', 'g(1'],
    ['a.rs', 'fn f() {\n    g();\n}\n', 'g();', 'g(); }'],
    ['A.java', 'class A {\n  int n = 1;\n}\n', '1;', '1'],
    ['a.rb', 'def f\n  1\nend\n', 'end\n', ''],
    ['a.json', '{\n  "a": 1,\n  "b": 2\n}\n', '1,', '1'],
    ['a.yaml', 'a:\n  b: 1\n', 'b: 1', 'b: [1'],
    ['a.toml', 'a = 1\n', '= 1', '='],
  ];
  for (const [name, text, old, broken] of BREAKS) {
    it(`refuses ${JSON.stringify(broken)} for ${JSON.stringify(old)} in ${name}, and shows where`, async () => {
      assert.match((await t.refuses('syntax', text, [swap(old, broken)], name)).message, /at line \d[^]*\n\d+\|/);
    });
  }

  it('can be overridden, and holds for a dry run', async () => {
    const input = { path: t.file('a.ts', 'f();\n'), edits: [swap(')', '')] };
    await t.fails('syntax', 'edit', { ...input, dry_run: true });
    await t.ok('edit', { ...input, allow_syntax_errors: true });
    assert.equal(t.disk(input.path), 'f(;\n');
  });

  const BROKEN = 'function good() {\n  return 1;\n}\n\nfunction bad() {\n  let = = 2;\n  return 3;\n}\n';
  for (const [old, fresh] of [
    ['return 1;', 'a();\n  return 1;'],
    ['return 3', 'return 4'],
    ['= = 2', '= = 5'],
  ]) {
    it(`does not count an old error against a change of ${old}`, () =>
      t.turns(BROKEN, [swap(old, fresh)], BROKEN.replace(old, fresh), 'a.ts'));
  }

  it('is not bought off by mending an error elsewhere', () =>
    t.refuses('syntax', BROKEN, [swap('let = = 2', 'let b = 2'), swap('return 1', 'return (1')], 'a.ts'));

  it('judges a batch by its result', () =>
    t.turns('a();\nb();\n', [swap('a();', 'if (x) {'), swap('b();', '}')], 'if (x) {\n}\n', 'a.ts'));
});
