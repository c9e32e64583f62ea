import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { MAX_DEPTH } from '../../../outline/assemble';
import { type Span, trimmedEnd } from '../../../text/span';
import { addChild, type Entry, newEntry } from '../data/entry';
import type { Faults } from '../faults';

/** A table's header, or a key with its value. */
export type Statement = (Span & { kind: 'standard' | 'array'; path: string[] }) | { kind: 'pair'; entry: Entry };

interface Parsed {
  statements: Statement[];
  comments: Span[];
}

interface Failure {
  offset: number;
  message: string;
}

export function parseStatements(text: string, { start, end }: Span): Parsed | Failure {
  let program: AST.TOMLProgram;
  try {
    program = parseTOML(text.slice(start, end));
  } catch (error) {
    if (error instanceof RangeError) return { offset: start, message: 'nested too deeply to parse' };
    if (error instanceof ParseError) return { offset: start + error.index, message: error.message };
    throw error;
  }

  const pair = (node: AST.TOMLKeyValue): Statement => ({ kind: 'pair', entry: pairEntry(node, start, 0) });
  const statements = program.body[0].body.flatMap((node) => {
    if (node.type === 'TOMLKeyValue') return pair(node);
    const headerEnd = text.indexOf(']', start + node.key.range[1]) + (node.kind === 'array' ? 2 : 1);
    const header = { kind: node.kind, path: pathOf(node.key), start: start + node.range[0], end: headerEnd };
    return [header, ...node.body.map(pair)];
  });
  return {
    statements,
    comments: program.comments.map(({ range }) => ({ start: start + range[0], end: start + range[1] })),
  };
}

export function keyedEntry(path: string[], start: number, end: number): Entry {
  const entry = newEntry(path[path.length - 1], start, end);
  if (path.length > 1) entry.owner = path.slice(0, -1);
  return entry;
}

function pathOf({ keys }: AST.TOMLKey): string[] {
  return keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
}

function pairEntry({ key, value, range }: AST.TOMLKeyValue, base: number, depth: number): Entry {
  return withValue(keyedEntry(pathOf(key), base + range[0], base + range[1]), value, base, depth);
}

function withValue(entry: Entry, value: AST.TOMLContentNode, base: number, depth: number): Entry {
  entry.valueStart = base + value.range[0];
  entry.end = base + value.range[1];
  if (value.type === 'TOMLValue' || depth > MAX_DEPTH) return entry;
  entry.shape = value.type === 'TOMLArray' ? 'array' : 'map';
  if (value.type === 'TOMLInlineTable')
    for (const pair of value.body) addChild(entry, pairEntry(pair, base, depth + 1));
  else
    for (const item of value.elements)
      addChild(entry, withValue(newEntry(entry.count, base + item.range[0]), item, base, depth + 1));
  return entry;
}

const SEGMENT = /[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/g;
const PATH = `(?:${SEGMENT.source})(?:[ \\t]*\\.[ \\t]*(?:${SEGMENT.source})){0,64}`;
/** Leaves out the likes of `["a", "b"],`, which are items of an array. */
const HEAD = new RegExp(`^([ \\t]*)(?:(\\[\\[?)[ \\t]*(${PATH})[ \\t.\\]]*(?=#|\\r?$)|(${PATH})[ \\t]*=)`, 'gm');
const OPENS_LINES = /=\s*([[{]|"""|''')/;
/** How many lines that only look like statements one string or array may hold. */
const MOST_FALSE_HEADS = 100;

/** The parser stops at its first error, so this gives it one statement at a time. */
export function parseInPieces(text: string, faults: Faults): Parsed {
  const heads = [...text.matchAll(HEAD)];
  const starts = [0, ...heads.map(({ index }) => index), text.length];
  const pieces: Parsed[] = [];
  for (let at = 0; at < starts.length - 1;) {
    const parse = (count: number): ReturnType<typeof parseStatements> =>
      parseStatements(text, { start: starts[at], end: starts[at + count] });
    const alone = parse(1);
    let [result, count] = [alone, 1];
    const maySpanLines = OPENS_LINES.test(text.slice(starts[at], starts[at + 1]));
    const most = maySpanLines ? Math.min(MOST_FALSE_HEADS, starts.length - 1 - at) : 1;
    while ('message' in result && /^Unterminated/.test(result.message) && count < most) result = parse(++count);

    if ('statements' in result) pieces.push(result);
    else if ('message' in alone) {
      const piece = { start: starts[at], end: trimmedEnd(text, { start: starts[at], end: starts[at + 1] }) };
      const isUnfinished = /^Unterminated|^Unspecified/.test(alone.message);
      faults.add(isUnfinished ? piece.start : Math.min(alone.offset, piece.end), alone.message, piece);
      if (at > 0) pieces.push({ statements: [fromHead(heads[at - 1], text, piece.end)], comments: [] });
    }
    at += 'statements' in result ? count : 1;
  }
  return { statements: pieces.flatMap((one) => one.statements), comments: pieces.flatMap((one) => one.comments) };
}

/** A statement that does not parse still has its name. */
function fromHead(head: RegExpExecArray, text: string, pieceEnd: number): Statement {
  const [whole, indent, brackets, table, key] = head;
  const path = (table ?? key).match(SEGMENT)?.map(unquoted) ?? [];
  const [start, headEnd] = [head.index + indent.length, head.index + whole.trimEnd().length];
  if (brackets) return { kind: brackets === '[' ? 'standard' : 'array', path, start, end: headEnd };
  // Comments at the end of the piece belong to the next statement.
  let end = pieceEnd;
  for (let line = text.lastIndexOf('\n', end - 1); line > start; line = text.lastIndexOf('\n', end - 1)) {
    if (!text.slice(line, end).trimStart().startsWith('#')) break;
    end = trimmedEnd(text, { start, end: line });
  }
  return { kind: 'pair', entry: { ...keyedEntry(path, start, end), valueStart: headEnd } };
}

function unquoted(segment: string): string {
  if (segment.startsWith('"')) return segment.slice(1, -1).replace(/\\(["\\])/g, '$1');
  return segment.startsWith("'") ? segment.slice(1, -1) : segment;
}
