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
  return given.find((text, index) => {
    const anchor = text.includes('|') ? parseAnchor(text) : undefined;
    if (anchor) return anchorFits(lines, anchor) && !lines.line(anchor.line).startsWith(`${anchor.text}|`);
    const [, digits, code] = NUMBERED.exec(text) ?? [];
    const line = Number(digits);
    if (!(line <= lines.count) || NUMBERED.test(lines.line(line))) return false;
    const isAtTarget = index === 0 && line === targetLine && given.every((other) => NUMBERED.test(other));
    return isAtTarget || (code.trim() !== '' && code === lines.line(line));
  });
}
