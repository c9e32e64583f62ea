import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { useWorkspace } from '../support/workspace';
import { LANGUAGES, outlineOf, sampleOf } from './samples';

/** The line of a language's sample that lies inside a function's body, as `samples/<id>/body-line.txt` gives it. */
const bodyLine = (id) => Number(fs.readFileSync(join(__dirname, 'samples', id, 'body-line.txt'), 'utf8'));

const VALID_BEYOND_THE_GRAMMAR = {
  'Java patterns': [
    'A.java',
    'class A {\n  int n = switch (o) {\n    case Shape.Circle(var r) -> 1;\n    case final String s -> 2;\n  };\n}\n',
  ],
  'a reserved word as an exported name': ['a.js', 'const _if = 1;\nexport { _if as if };\n'],
  'variance after a comment': ['a.ts', 'interface A<\n  /** Read only. */\n  out T,\n> {}\n'],
  'call overloads without semicolons': [
    'a.ts',
    'interface A {\n  <T>(a: T): T\n  // Two.\n  <\n    T\n  >(a: T, b: T): T\n}\n',
  ],
  "Flow's object types": ['a.js', '// @flow\ntype A = {\n  ...B,\n  +size: number,\n  ...\n};\n'],
  'a public foreign type in Rust': ['a.rs', 'extern "C" {\n    pub type Window;\n}\n'],
  'a Rust macro named as a type': ['a.rs', 'fn a() {\n    check(str![["x"]]);\n}\n'],
  'a C++ default of {}': ['a.cpp', 'void run(Options options = {}) {}\n'],
  'two macros before a class name': ['a.cpp', 'class MY_API NO_DISCARD Cart {\n  int n;\n};\n'],
  'a C macro around a return type': ['a.h', 'MY_EXPORT( int )\ncheck( Cart* cart );\n'],
};
const HALF_TYPED = ['foo(a, {', 'x = "abc'];

describe('code that does not parse', () => {
  const t = useWorkspace();
  const names = async (path) => (await t.symbols({ path })).map(({ address }) => address);

  for (const { id } of LANGUAGES.filter(({ grammar }) => grammar)) {
    const broken = (typed) => {
      const lines = sampleOf(id).text.split('\n');
      const at = bodyLine(id) - 1;
      return { old: lines[at], typed: /^\s*/.exec(lines[at])[0] + typed, at, lines };
    };

    it(`${id}: costs no neighbour, and is reported`, async () => {
      const whole = (await outlineOf(t, id, sampleOf(id).text)).symbols.filter(
        ({ from, to }) => to < bodyLine(id) || from > bodyLine(id),
      );
      for (const text of HALF_TYPED) {
        const { lines, at, typed } = broken(text);
        const { symbols, faults } = await outlineOf(t, id, lines.with(at, typed).join('\n'));
        const rows = new Set(symbols.map(({ address, from, to }) => `${address} ${from}-${to}`));
        assert.deepEqual(
          whole.map(({ address, from, to }) => `${address} ${from}-${to}`).filter((row) => !rows.has(row)),
          [],
          text,
        );
        assert.notEqual(faults.length, 0, text);
      }
    });

    it(`${id}: is refused as an edit, unless it was there before`, async () => {
      const { name, text } = sampleOf(id);
      const { old, typed, lines, at } = broken(HALF_TYPED[0]);
      await t.fails('syntax', 'edit', { path: t.file(name, text), old_string: old, new_string: typed });
      const first = `${lines.slice(0, 3).join('\n')}\n`;
      await t.ok('edit', {
        path: t.file(name, lines.with(at, typed).join('\n')),
        old_string: first,
        new_string: `${first}\n`,
      });
    });
  }

  it('keeps a method that lost its closing brace from swallowing the next', async () => {
    const path = t.file('a.ts', 'class A {\n  one() {\n    go();\n\n  two() {}\n}\n\nfunction last() {}\n');
    assert.deepEqual(await names(path), ['A', 'A.one', 'A.two', 'last']);
  });

  it('keeps the members of a class whose head does not parse', async () => {
    const path = t.file('a.ts', 'class A extends , ? {\n  one() {}\n  two() {}\n}\n');
    assert.deepEqual(
      [await names(path), (await t.ok('skeleton', { path })).unparsed],
      [['A', 'A.one', 'A.two'], [{ from: 1, to: 1 }]],
    );
  });

  it('finds an error inside a closure that holds the whole file', async () => {
    const path = t.file(
      'a.js',
      '(function () {\n  var local = 1;\n  function a() {}\n  function b() {\n    if (\n  }\n  function c() {}\n})();\n',
    );
    assert.deepEqual(
      [await names(path), (await t.ok('skeleton', { path })).unparsed],
      [['a', 'b', 'c'], [{ from: 5, to: 5 }]],
    );
  });

  it('reports an error that lies between two members', async () => {
    const path = t.file('a.js', 'const a = {\n  one: 1\n  two: 2,\n};\n');
    assert.notDeepEqual((await t.ok('skeleton', { path })).unparsed, []);
  });

  it('cuts no chunk inside a template string', async () => {
    const path = t.file('a.js', 'const a = `\nfunction no() {}\n`;\nfunction b( {\nfunction c() {}\n');
    assert.deepEqual(await names(path), ['a', 'b', 'c']);
  });

  for (const [title, [name, text]] of Object.entries(VALID_BEYOND_THE_GRAMMAR)) {
    it(`accepts ${title}`, async () => {
      assert.deepEqual((await t.ok('skeleton', { path: t.file(name, text) })).unparsed, []);
    });
  }

  const PYTHON = 'def f(a):\n    if a:\n        b = (1,\n  2)\n    return """\n x\n"""\n';
  const INDENTATION = {
    'unexpected indent': ['    return', '          return'],
    'matches no outer level': ['    return', '      return'],
    'expected an indented block': ['        b', '    b'],
    'in tabs': ['    return', '\treturn'],
  };
  for (const [message, [old_string, new_string]] of Object.entries(INDENTATION)) {
    it(`refuses Python's “${message}”`, async () => {
      const path = t.file('a.py', PYTHON);
      assert.deepEqual((await t.ok('skeleton', { path })).unparsed, []);
      await t.fails('syntax', 'edit', { path, old_string, new_string });
    });
  }

  it('refuses to leave a Python block empty', async () => {
    await t.fails('syntax', 'edit', {
      path: t.file('a.py', 'def f():\n    pass\n'),
      old_string: '    pass\n',
      new_string: '',
    });
  });
});
