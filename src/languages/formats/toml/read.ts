import { KeyholeError } from '../../../base/errors';
import { MAX_DEPTH } from '../../../outline/assemble';
import { formatCount } from '../../../text/strings';
import { addChild, type Entry, newEntry, segmentOf } from '../data/entry';
import { toExtraction } from '../data/extraction';
import { Faults } from '../faults';
import type { Reader } from '../reader';
import { keyedEntry, parseInPieces, parseStatements, type Statement } from './statements';

/** The parser keeps several objects for each token, and past this would only reach the time limit. */
const MOST_VALUES = 500_000;
const BEFORE_VALUE = /[=,[]/g;

export const read: Reader = (lines, { focus }) => {
  if ((lines.text.match(BEFORE_VALUE)?.length ?? 0) > MOST_VALUES) {
    const reason = `This file is over the limit of about ${formatCount(MOST_VALUES)} values for parsing TOML.`;
    throw new KeyholeError('too_large', reason, { agent: 'Use keyhole_grep_file and keyhole_read_lines on it.' });
  }
  const text = lines.text.replace(/\r(?!\n)/g, '\n');
  const faults = new Faults(lines);
  const whole = parseStatements(text, { start: 0, end: text.length });
  const { statements, comments } = 'statements' in whole ? whole : parseInPieces(text, faults);
  // A key that is defined twice is wrong in no one statement.
  if ('message' in whole && faults.list.length === 0) faults.add(whole.offset, whole.message);
  return toExtraction({ root: nestTables(statements), comments, faults }, lines, focus);
};

interface Table {
  entry: Entry;
  /** With the index of each array of tables on the way. */
  path: string[];
}

/** Nests statements as Markdown nests sections: a table holds its keys, and the sub-tables that directly follow it. */
function nestTables(statements: readonly Statement[]): Entry {
  const root = newEntry('', 0);
  const open: Table[] = [{ entry: root, path: [] }];
  const lastIndexes = new Map<string, number>();
  const add = (entry: Entry): Entry => {
    addChild(open[open.length - 1].entry, entry);
    for (const table of open) table.entry.end = table.entry.valueStart = entry.end;
    return entry;
  };

  for (const statement of statements) {
    if (statement.kind === 'pair') {
      add(statement.entry);
      continue;
    }
    const { kind, start, end } = statement;
    const path = withIndexes(statement.path.slice(0, MAX_DEPTH), lastIndexes);
    const holds = (table: Table): boolean =>
      (table.path.length < path.length || (kind === 'array' && table.entry.shape === 'array')) &&
      table.path.every((segment, index) => segment === path[index]);
    open.length = open.findLastIndex(holds) + 1;

    const ownPath = path.slice(open[open.length - 1].path.length);
    if (ownPath.length > 0) open.push({ entry: add({ ...keyedEntry(ownPath, start, end), shape: 'map' }), path });
    if (kind === 'array') {
      const index = (lastIndexes.get(JSON.stringify(path)) ?? -1) + 1;
      lastIndexes.set(JSON.stringify(path), index);
      open.push({ entry: add({ ...newEntry(index, start, end), shape: 'map' }), path: [...path, segmentOf(index)] });
    }
  }
  return withImpliedTables(root);
}

/** `[tool.a]` and `[tool.b]`, side by side, are a table `tool` that no header names. */
function withImpliedTables(table: Entry, depth = 0): Entry {
  if (!table.children || depth > MAX_DEPTH) return table;
  const runs: Entry[][] = [];
  for (const child of table.children) {
    const run = runs.at(-1);
    if (child.owner && run?.[0].owner?.[0] === child.owner[0]) run.push(child);
    else runs.push([child]);
  }
  const children = runs.map((run) => withImpliedTables(run.length > 1 ? impliedTable(run) : run[0], depth + 1));
  return { ...table, children, count: table.count - table.children.length + children.length };
}

function impliedTable(run: Entry[]): Entry {
  const { owner: first = [], start } = run[0];
  const differsAt = first.findIndex((segment, index) => run.some(({ owner }) => owner?.[index] !== segment));
  const shared = differsAt < 0 ? first : first.slice(0, differsAt);
  const table = keyedEntry(shared, start, run[run.length - 1].end);
  for (const entry of run) {
    const owner = entry.owner?.slice(shared.length);
    addChild(table, { ...entry, owner: owner?.length ? owner : undefined });
  }
  return table;
}

/** After two `[[fruit]]`, the header `[fruit.skin]` means `fruit[1].skin`. */
function withIndexes(written: string[], lastIndexes: Map<string, number>): string[] {
  const path: string[] = [];
  for (const segment of written) {
    const index = lastIndexes.get(JSON.stringify(path));
    path.push(...(index === undefined ? [segment] : [segmentOf(index), segment]));
  }
  return path;
}
