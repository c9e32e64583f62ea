import type { Lines } from '../../../text/lines';
import { addChild, type Entry, newEntry, rootOf } from '../data/entry';
import type { Data } from '../data/extraction';
import { Faults } from '../data/faults';
import { JsonParser } from './parser';

const INDENTED_LINE = /[\r\n][ \t]+["{[]/;

/** Many `.json` files have comments. One that has none may be read by a strict parser, which a trailing comma breaks. */
export function readJson(lines: Lines): Data {
  const { root, parser } = parseWhole(lines);
  if (parser.comments.length === 0) refuseTrailingCommas(parser);
  return dataOf(root, parser);
}

export function readJsonWithComments(lines: Lines): Data {
  const { root, parser } = parseWhole(lines);
  return dataOf(root, parser);
}

/** Each line is an item. */
export function readJsonLines(lines: Lines): Data {
  const parser = new JsonParser(lines.text, new Faults(lines));
  const root = newEntry('', 0);
  for (let line = 1; line <= lines.count; line++) {
    for (const record of parser.parse(lines.spanOf({ from: line, to: line })))
      addChild(root, { ...record, key: root.count });
  }
  refuseTrailingCommas(parser);
  return dataOf(root, parser);
}

function parseWhole(lines: Lines, trustsIndent = false): { root: Entry; parser: JsonParser } {
  const parser = new JsonParser(lines.text, new Faults(lines), trustsIndent);
  const root = rootOf(parser.parse({ start: 0, end: lines.text.length }));
  // Where a bracket is lost, the indentation still tells what belongs where.
  if (!parser.bracketsMatch && !trustsIndent && INDENTED_LINE.test(lines.text)) return parseWhole(lines, true);
  return { root, parser };
}

function refuseTrailingCommas({ trailingCommas, faults }: JsonParser): void {
  for (const offset of trailingCommas) faults.add(offset, 'a trailing comma');
}

function dataOf(root: Entry, { comments, faults }: JsonParser): Data {
  return { root, comments, faults };
}
