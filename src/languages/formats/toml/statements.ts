import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { MAX_DEPTH } from '../../../outline/assemble';
import type { Span } from '../../../text/span';
import { addChild, type Entry, newEntry } from '../data/entry';

/** A table's header, or a key with its value. */
export type Statement = (Span & { kind: 'standard' | 'array'; path: string[] }) | { kind: 'pair'; entry: Entry };

export interface Parsed {
  statements: Statement[];
  comments: Span[];
}

export interface Failure {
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
