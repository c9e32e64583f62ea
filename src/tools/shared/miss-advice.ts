import type { Outline } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import { formatRanges, mergeRanges, parseRange } from '../../core/text/ranges';
import { ellipsize, escapeRegExp } from '../../core/text/strings';

/** The file in which a name was not found. */
export interface Searched {
  outline: Outline;
  lines: Lines;
}

const LISTED_PLACES = 3;
const LONGEST_SOURCE = 100;
const IDENTIFIER = /^[\w$]{2,100}$/;

/** What a name that is no symbol is instead, if the file tells. This saves the caller a search. */
export function whatItIs(name: string, { outline, lines }: Searched): string | undefined {
  const line = /^:(\d+)$/.exec(name)?.[1];
  if (line && Number(line) > lines.count) return `The file ends at line ${lines.count}.`;
  if (line) return 'That line is outside every symbol: use keyhole_read_lines.';
  if (parseRange(name)) return `For lines use keyhole_read_lines; for the symbol there, ":${parseInt(name)}".`;

  const statement = outline.imports.find(({ names }) => names.includes(name));
  if (statement) return `It is imported from ${ellipsize(statement.source, LONGEST_SOURCE)}.`;

  const word = IDENTIFIER.test(name) && new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`).exec(lines.text);
  return word ? `The word first occurs at line ${lines.lineAt(word.index)}.` : undefined;
}

/** Why the outline may lack a symbol that the file has. */
export function blindSpots({ outline, lines }: Searched): string[] {
  const unparsed = mergeRanges(outline.faults.map((fault) => lines.rangeOf(fault)));
  if (unparsed.length === 0) return outline.warnings;
  return [...outline.warnings, `Did not parse: ${formatRanges(unparsed, LISTED_PLACES)}.`];
}
