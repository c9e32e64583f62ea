import { distance } from 'fastest-levenshtein';
import type { Lines } from '../../text/lines';
import { formatRange, type LineRange } from '../../text/ranges';
import { characterStart, commonEdges, ellipsize } from '../../text/strings';

const SHOWN_LINES = 12;
const SHOWN_WIDTH = 200;
const QUOTED_WIDTH = 60;

const DIFFERENCES: [string, (text: string) => string][] = [
  ['trailing white space', (text) => text.trimEnd()],
  ['indentation', (text) => text.trim()],
  ['white space', (text) => text.replace(/[\s\u200b]+/g, '')],
  ['quotes', straightQuotes],
  ['backslashes', (text) => text.replaceAll('\\', '')],
  ['letter case', (text) => text.toLowerCase()],
  ['Unicode form', (text) => text.normalize()],
];

/** Shows the text most like `wanted` and how it differs. Keyhole never edits that text instead. */
export function describeMiss(lines: Lines, wanted: string): string {
  const wantedLines = wanted.replace(/\n$/, '').split('\n');
  const from = nearestStart(lines, wantedLines);
  if (from === undefined) return 'Nothing like it is there either. Grep for a part of it, or read the lines again.';

  const to = Math.min(lines.count, from + wantedLines.length - 1);
  const actual = lines.list(from, to);
  const last = wantedLines.length - 1;
  // The first wanted line may start in the middle of a line, and the last may end there.
  const fits = (text: string, part: string, index: number): boolean => {
    if (last === 0) return text.includes(part);
    if (index === 0) return text.endsWith(part);
    return index === last ? text.startsWith(part) : text === part;
  };
  const differing = wantedLines.findIndex((line, index) => !fits(actual[index] ?? '', line, index));
  if (differing < 0) return `It ends with a newline, and the text at line ${to} does not.`;

  const first = Math.max(0, Math.min(differing - SHOWN_LINES / 2, actual.length - SHOWN_LINES));
  const shown = actual.slice(first, first + SHOWN_LINES);
  const range = formatRange({ from: from + first, to: from + first + shown.length - 1 });
  const how = howItDiffers(actual[differing] ?? '', wantedLines[differing], (text, part) =>
    fits(text, part, differing),
  );
  const excerpts = shown.map((line, index) => excerpt(line, wantedLines[first + index]));
  return `The nearest text differs at line ${from + differing}: ${how}. Copy it exactly from ${range}:\n${excerpts.join('\n')}`;
}

function howItDiffers(actual: string, wanted: string, fits: (text: string, part: string) => boolean): string {
  const kind = DIFFERENCES.find(
    ([, normalize]) => normalize(wanted) !== '' && fits(normalize(actual), normalize(wanted)),
  )?.[0];
  if (!kind) return differingWords(actual, wanted);
  if (actual.includes('\t') === wanted.includes('\t')) return `only in ${kind}`;
  return actual.includes('\t') ? 'the file has tabs where you have spaces' : 'the file has spaces where you have tabs';
}

function differingWords(actual: string, wanted: string): string {
  const [fileText, givenText] = [actual.trim(), wanted.trim()];
  const { prefix, suffix } = commonEdges(fileText, givenText);
  const wordStart = /\w*$/.exec(fileText.slice(Math.max(0, prefix - QUOTED_WIDTH / 2), prefix))?.[0].length ?? 0;
  const wordEnd = /^\w*/.exec(fileText.slice(fileText.length - suffix))?.[0].length ?? 0;
  const middle = (text: string): string => {
    const words = text.slice(prefix - wordStart, text.length - suffix + wordEnd);
    return words === '' ? 'nothing' : JSON.stringify(ellipsize(words, QUOTED_WIDTH));
  };
  return `the file has ${middle(fileText)} where you have ${middle(givenText)}`;
}

function excerpt(line: string, wanted: string): string {
  const at = line.length > SHOWN_WIDTH ? line.indexOf(wanted.trim().slice(0, 12)) : 0;
  return at > 20
    ? `…${ellipsize(line.slice(characterStart(line, at - 20)), SHOWN_WIDTH)}`
    : ellipsize(line, SHOWN_WIDTH);
}

const VOTING_LINES = 50;
const SEARCHED_LINES = 200_000;
const PROBE_WIDTH = 200;
const HEAD_WIDTH = 10;
/** Shorter lines vote only for their equals. */
const SHORTEST_PARTIAL_MATCH = 4;
/** The share of the wanted text that a place must resemble. */
const LEAST_LIKENESS = 1 / 4;

function straightQuotes(text: string): string {
  return text.replace(/["`‘’“”]/g, "'");
}

/**
 * The line at which the text most like `wantedLines` starts. Each wanted line votes for the starts that would put it on
 * a line like it, and the longest also for lines that are merely similar.
 */
function nearestStart(lines: Lines, wantedLines: string[]): number | undefined {
  const wanted = wantedLines.slice(0, VOTING_LINES).map(loosen);
  const longest = wanted.reduce((best, line, index) => (line.length > wanted[best].length ? index : best), 0);
  const probe = wanted[longest].slice(0, PROBE_WIDTH);
  const votes = new Map<number, number>();
  const vote = (start: number, weight: number): void => {
    if (start >= 1) votes.set(start, (votes.get(start) ?? 0) + weight);
  };

  const { from, to } = searchedLines(lines, wantedLines[longest]);
  for (let line = from; line <= to; line++) {
    const text = loosen(lines.line(line));
    if (text === '') continue;
    wanted.forEach((part, index) => {
      if (text === part || (part.length >= SHORTEST_PARTIAL_MATCH && text.includes(part)))
        vote(line - index, part.length);
    });
    const unlike = text.length > 2 * probe.length ? Infinity : distance(text, probe);
    if (unlike > 0 && unlike < probe.length / 2) vote(line - longest, probe.length - unlike);
  }

  const [start, weight] = [...votes].reduce((best, entry) => (entry[1] > best[1] ? entry : best), [0, 0]);
  return weight > 0 && weight >= LEAST_LIKENESS * wanted.join('').length ? start : undefined;
}

/** Of a huge file, only the lines around the first that has the head of `wantedLine`. */
function searchedLines(lines: Lines, wantedLine: string): LineRange {
  if (lines.count <= SEARCHED_LINES) return { from: 1, to: lines.count };
  const centre = lines.lineAt(lines.text.indexOf(wantedLine.trim().slice(0, HEAD_WIDTH)));
  const from = Math.max(1, centre - SEARCHED_LINES / 2);
  return { from, to: Math.min(lines.count, from + SEARCHED_LINES) };
}

function loosen(text: string): string {
  return straightQuotes(text.normalize())
    .replace(/[–—]/g, '-')
    .replace(/[\s\u200b\\]+/g, '')
    .toLowerCase();
}
