// Seeded edits of real files. None of this knows a language, or looks at what Keyhole makes of it.
import type { Splice } from '../../../src/text/splices';
import type { Random } from '../../support/races-code';

const COMMENT = /^\s*(\/\/|\/?\*|#( |$)|--)/;
const CLOSER = /^\s*([)\]}]|(end|fi|done|esac)\b)/;
const SEQUEL = /^\s*([{.?:&|+]|(else|elif|elsif|except|catch|finally|rescue|ensure|when|then|do|where)\b)/;
const LONGEST_STATEMENT = 150;

const indentOf = (line: string) => line.search(/\S/);
const countOf = (pattern: RegExp, text: string) => text.match(pattern)?.length ?? 0;

/** A text as lines, each with its line end. */
export class Text {
  readonly lines: string[];
  readonly starts = [0];
  /** The indexes of the lines that are neither blank nor plainly comments. */
  readonly code: number[];

  constructor(text: string) {
    this.lines = text.split(/(?<=\n)/);
    for (const line of this.lines) this.starts.push(this.starts.at(-1) + line.length);
    this.code = [...this.lines.keys()].filter((at) => this.lines[at].trim() && !COMMENT.test(this.lines[at]));
  }

  replace(from: number, count: number, text: string): Splice {
    return { start: this.starts[from], end: this.starts[Math.min(from + count, this.lines.length)], text };
  }
}

/** The declaration or statement that starts on a random line, found by its indentation. */
export function someStatement(text: Text, random: Random): Splice | undefined {
  const index = random.between(0, text.code.length - 1);
  const [from, previous] = [text.code[index], text.lines[text.code[index - 1]] ?? ''];
  const first = text.lines[from];
  if (CLOSER.test(first) || SEQUEL.test(first) || /[,(\\=&|+]\s*$/.test(previous)) return undefined;
  let to = from;
  for (const next of text.code.slice(index + 1)) {
    const line = text.lines[next];
    const goesOn = indentOf(line) === indentOf(first) && (CLOSER.test(line) || SEQUEL.test(line));
    if (indentOf(line) <= indentOf(first) && !goesOn) break;
    to = next;
  }
  const statement = text.lines.slice(from, to + 1).join('');
  const isWhole = countOf(/[([{]/g, statement) === countOf(/[)\]}]/g, statement);
  return isWhole && to - from < LONGEST_STATEMENT ? text.replace(from, to - from + 1, statement) : undefined;
}

type Breakage = (text: Text, at: number, random: Random) => Splice | undefined;

/** Changes one match of `pattern` in the line. */
const inLine =
  (pattern: RegExp, change: (match: string) => string): Breakage =>
  ({ lines, starts }, at, random) => {
    const match = random.pick([...lines[at].matchAll(pattern)]);
    if (!match) return undefined;
    const start = starts[at] + match.index;
    return { start, end: start + match[0].length, text: change(match[0]) };
  };

/** The ways in which edits go wrong. The compiler decides which results are broken. */
export const BREAKAGES: Record<string, Breakage> = {
  'a line lost': (text, at) => text.replace(at, 1, ''),
  'lines lost': (text, at, random) => text.replace(at, random.between(2, 5), ''),
  'a line twice': (text, at) => text.replace(at, 0, text.lines[at]),
  'a line misplaced': (text, at, random) => text.replace(at, 0, text.lines[random.pick(text.code)]),
  'a line cut short': inLine(/(?<=\S) +\S.*/g, () => ''),
  'a line indented': (text, at, random) =>
    text.replace(at, 1, random.chance(0.5) ? `  ${text.lines[at]}` : text.lines[at].trimStart()),
  'a bracket lost': inLine(/[()[\]{}]/g, () => ''),
  'a bracket twice': inLine(/[()[\]{}]/g, (bracket) => bracket + bracket),
  'a quote lost': inLine(/["'`]/g, () => ''),
  'a separator lost': inLine(/[,;:]/g, () => ''),
  'a word lost': inLine(/\b\w+\b/g, () => ''),
  'an operator lost': inLine(/(?<= )[-+*/=<>!&|]+(?= )/g, () => ''),
};
