import assert from 'node:assert/strict';
import { sampleOf } from '../../languages/samples';
import { read } from './support';

/** A line of each sample, the top-level key that holds it, and what it might be while someone types. */
const DAMAGE = {
  json: [5, 'scripts', ['"build": "tsc', '"build": {', '"build": [1, {', '"build"', '"build": 1 }, },', 'build: 1,']],
  jsonc: [7, 'compilerOptions', ['"strict": [', '"str', '"strict": ]', '/ half']],
  jsonl: [1, '[0]', ['{"id": "ord', '{"id": [{', '{"id": 1}}']],
  yaml: [10, 'defaults', ['runs-on: "deb', 'runs-on: [a, {', 'runs-on', 'runs-on: a: b', '  runs-on: a', '- a']],
  toml: [7, 'package', ['name = "sh', 'name = [1, {', 'name =', 'name', "name = '''", 'name = 1 2']],
};

describe('data that does not parse', () => {
  for (const [format, [line, holder, typings]] of Object.entries(DAMAGE)) {
    for (const typed of typings) {
      it(`${format}: ${typed} costs no neighbour, and is reported`, () => {
        const { text } = sampleOf(format);
        const lines = text.split('\n');
        const damaged = read(format, lines.with(line - 1, /^ */.exec(lines[line - 1]) + typed).join('\n'));
        const neighbours = read(format, text).rows.filter((row) => !row.startsWith(holder));
        assert.deepEqual(
          neighbours.filter((row) => !damaged.rows.includes(row)),
          [],
        );
        assert.ok(
          damaged.faulty.some((faulty) => Math.abs(faulty - line) <= 1),
          `reported at ${damaged.faulty}`,
        );
      });
    }
  }

  it('keeps the keys around the markers of a merge conflict', () => {
    const conflict = (ours, theirs) => `<<<<<<< HEAD\n${ours}\n=======\n${theirs}\n>>>>>>> main\n`;
    for (const [format, text] of Object.entries({
      json: `{\n "a": {\n${conflict('  "v": 1,', '  "v": 2,')}  "w": 3\n },\n "b": 4\n}`,
      yaml: `a:\n${conflict('  v: 1', '  v: 2')}  w: 3\nb: 4\n`,
      toml: `[a]\n${conflict('v = 1', 'v = 2')}w = 3\n[b]\n`,
    })) {
      const { symbols, faulty } = read(format, text);
      assert.deepEqual(
        symbols.map(({ address }) => address.replace(/:\d+$/, '')),
        ['a', 'a.v', 'a.v', 'a.w', 'b'],
        format,
      );
      assert.notEqual(faulty.length, 0, format);
    }
  });

  it('reports an unclosed quote in YAML where it opens', () => {
    assert.deepEqual(read('yaml', 'a: 1\nb: "open\nc: 2\nd: 3\n').faulty, [2]);
  });

  it('knows a TOML header with an escaped quote', () => {
    assert.deepEqual(read('toml', 'a = [\n["b\\"c"]\nd = 1\ne = 2').rows.slice(0, 2), ['a 1-1', 'b"c 2-4']);
  });

  it('takes the tags of a YAML template for no error, and finds its keys', () => {
    const text =
      'spec:\n  {{- if .Values.tls }}\n  port: {{ .Values.port }}\n  {{- else }}\n  host: a\n  {{- end }}\nb: 1';
    const { rows, faulty } = read('yaml', text);
    assert.deepEqual([rows, faulty], [['spec 1-6', 'spec.port 3-3', 'spec.host 5-5', 'b 7-7'], []]);
  });

  it('survives endless nesting, closed or not, and keeps what precedes it', () => {
    const [open, close] = ['['.repeat(50_000), ']'.repeat(50_000)];
    for (const [format, text] of [
      ['json', `{"a": 1, "b": ${open}${close}}`],
      ['json', `{"a": 1, "b": ${'{"c":'.repeat(50_000)}`],
      ['yaml', `a: 1\nb: ${open}${close}`],
      ['yaml', `a: 1\nb:\n${'- '.repeat(50_000)}`],
      ['toml', `a = 1\nb = ${open}${close}`],
      ['toml', `a = 1\nb = ${'{c='.repeat(50_000)}`],
      ['toml', `a = 1\n[b${'.c'.repeat(5000)}]`],
    ]) {
      const { rows } = read(format, text);
      assert.equal(rows[0], 'a 1-1', format);
      assert.match(rows[1], /^b/, format);
    }
  });
});
