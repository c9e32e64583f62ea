import { KeyholeError } from '../errors';
import { anchorFits, parseAnchor } from '../text/anchors';
import type { Lines } from '../text/lines';
import { CUT_MARKER } from '../text/rows';

const NUMBERED = /^([1-9]\d*)\|(.*)$/s;

/**
 * Refuses text that was copied from a reply together with its gutter or a cut marker. Text that only looks so, such as
 * `10am|standup`, passes: a gutter must be this file's.
 * @param versions the texts that the caller may have read
 * @param targetLine where the text is going, if known
 */
export function refusePastedMarks(name: string, text: string, versions: readonly Lines[], targetLine?: number): void {
  const marker = CUT_MARKER.exec(text)?.[0];
  if (marker && !versions.some((lines) => lines.text.includes(marker))) {
    throw new KeyholeError(
      'bad_input',
      `${name} holds the cut marker "${marker.trim()}", so the rest of that line would be lost. Edit a part of the line with old_string.`,
    );
  }
  const given = text.replace(/\n$/, '').split('\n');
  const guttered = versions.map((lines) => gutteredLine(given, lines, targetLine)).find(Boolean);
  if (guttered) {
    const gutter = guttered.slice(0, guttered.indexOf('|') + 1);
    throw new KeyholeError(
      'bad_input',
      `${name} still has the gutter "${gutter}" from a reply. Send the text without it.`,
    );
  }
}

function gutteredLine(given: string[], lines: Lines, targetLine: number | undefined): string | undefined {
  const isAllNumbered = given.every((text) => NUMBERED.test(text));
  return given.find((text, index) => {
    if (!text.includes('|')) return false;
    const numberedFrom = index === 0 && isAllNumbered ? targetLine : undefined;
    return hasAnchorGutter(text, lines) || hasNumberGutter(text, lines, numberedFrom);
  });
}

function hasAnchorGutter(text: string, lines: Lines): boolean {
  const anchor = parseAnchor(text);
  return anchor !== undefined && anchorFits(lines, anchor) && !lines.line(anchor.line).startsWith(`${anchor.text}|`);
}

/** A number is a gutter if it is `targetLine`, or if that line of the file follows it. */
function hasNumberGutter(text: string, lines: Lines, targetLine: number | undefined): boolean {
  const match = NUMBERED.exec(text);
  if (!match) return false;
  const [line, code] = [Number(match[1]), match[2]];
  if (line > lines.count || NUMBERED.test(lines.line(line))) return false;
  return line === targetLine || (code.trim() !== '' && code === lines.line(line));
}
