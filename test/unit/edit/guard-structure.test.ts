import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { structureChecker } from '../../../src/languages/guard/structure';
import { Lines } from '../../../src/text/lines';

const read = (id, file) => JSON.parse(fs.readFileSync(path.join(__dirname, '../../../grammars', id, file), 'utf8'));

async function errorsOf(rules, text) {
  const [dialect] = structureChecker(rules, { language: '', name: '', before: '', splices: [] }).dialects;
  return (await dialect(text)).map(({ offset, message }) => `${new Lines(text).lineAt(offset)}: ${message}`);
}

/** Valid code full of brackets and words that do not count, then what to take out of it, and the error. */
// prettier-ignore
const CASES = {
  swift: ['func f() {\n  let a = "( \\(g(")"))" + #"\\("#\n  /* ( /* { */ */\n#if A\n  m(/[(]/)\n#endif\n}\n', '#endif', '4: `#if` is never closed'],
  dart: ["f() {\n  g('( ${h('}')}', r'\\', '''\n'(''');\n}\n", ');', '2: `(` is never closed'],
  scala: ['def f = {\n  g(s"( ${h("}")}", \'(\', \'a, """\\""", <p>it"s :)</p>)\n}\n', '{', '3: `}` closes nothing'],
  lua: ['function f()\n  if a then -- end\n    b = [==[ end ]] ]==]\n  end\n  repeat c("do") until d\nend\n', '  end\n', '2: `if` is never closed'],
  elixir: ['def f do\n  g(fn -> ?( end, ~r/[(]/, :end, do: a.end)\n  "do #{h("}")}"\nend\n', ' end', '2: `)` does not match `fn`'],
  hcl: ['a {\n  b = "${f("}")} $${ ("\n  c = <<-X\n    {\n  X\n}\n', '  X\n', '3: the string never ends'],
  make: ['ifdef A\na:\n\tcase $$b in c) ;; esac\nendif\ndefine B\nendif\nendef\n', 'ifdef A', '4: `endif` belongs to no conditional'],
};

describe('the structure check', () => {
  for (const [id, [text, lost, error]] of Object.entries(CASES)) {
    it(`${id}: tells code from literals, with either line end`, async () => {
      const rules = read(id, 'guard.json');
      for (const end of ['\n', '\r\n']) {
        assert.deepEqual(await errorsOf(rules, text.replaceAll('\n', end)), []);
        assert.deepEqual(await errorsOf(rules, text.replace(lost, '').replaceAll('\n', end)), [error]);
      }
    });
  }

  it("makes do with a grammar's own patterns", async () => {
    const { comments, strings } = read('go', 'language.json').grammar;
    assert.deepEqual(await errorsOf({ comments, strings }, 'f("(") // {\n'), []);
    assert.deepEqual(await errorsOf({ comments, strings }, 'f("(" // )\n'), ['1: `(` is never closed']);
  });
});
