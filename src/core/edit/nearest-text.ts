import { distance } from 'fastest-levenshtein';
import type { Lines } from '../text/lines';
import type { LineRange } from '../text/ranges';

const VOTING_LINES = 50;
const SEARCHED_LINES = 200_000;
const PROBE_WIDTH = 200;
const HEAD_WIDTH = 10;
/** Shorter lines vote only for their equals. */
const TELLING_LENGTH = 4;
/** The share of the wanted text that a place must resemble. */
const LEAST_LIKENESS = 1 / 4;

export function straightQuotes(text: string): string {
  return text.replace(/["`‘’“”]/g, "'");
}

/**
 * The line at which the text most like `wantedLines` starts. Each wanted line votes for the starts that would put it on
 * a line like it, and the longest also for lines that are merely similar.
 */
export function nearestStart(lines: Lines, wantedLines: string[]): number | undefined {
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
      if (text === part || (part.length >= TELLING_LENGTH && text.includes(part))) vote(line - index, part.length);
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
