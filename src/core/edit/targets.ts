import { KeyholeError } from '../errors';
import type { Lines } from '../text/lines';
import { formatRange, type LineRange } from '../text/ranges';
import type { Span } from '../text/span';
import { characterStart } from '../text/strings';
import type { Position } from './edit';
import type { PlainText } from './endings';
import type { Splice } from './splice';

/** A splice of the plain text, and the 1-based number of the edit that asked for it. */
export interface Target extends Splice {
  edit: number;
}

/** Where `oldText` stands, up to one place more than `most`. Unless `disjoint`, matches that overlap all count. */
export function matchesOf(plain: PlainText, oldText: string, most: number, disjoint: boolean): Span[] {
  const { text } = plain.lines;
  const stride = disjoint ? oldText.length : 1;
  const found: Span[] = [];
  for (let start = text.indexOf(oldText); start >= 0; start = text.indexOf(oldText, start + stride)) {
    const end = start + oldText.length;
    if (end > plain.length || found.length > most) break;
    const splitsCharacter = characterStart(text, start) !== start || characterStart(text, end) !== end;
    if (!splitsCharacter) found.push({ start, end });
  }
  return found;
}

/** One final newline in `newText` is ignored, and `""` is no lines. */
export function lineSplice(lines: Lines, { from, to }: LineRange, newText: string, position: Position): Splice {
  const text = newText === '' || newText.endsWith('\n') ? newText : `${newText}\n`;
  return spanSplice({ start: lines.start(from), end: lines.start(to + 1) }, text, position);
}

export function spanSplice({ start, end }: Span, text: string, position: Position): Splice {
  return { start: position === 'after' ? end : start, end: position === 'before' ? start : end, text };
}

/** Sorts targets, keeping insertions at one point in their order, and refuses any that intersect. */
export function orderTargets(targets: readonly Target[], lines: Lines): Target[] {
  const ordered = targets.toSorted((a, b) => a.start - b.start || a.end - b.end || a.edit - b.edit);
  ordered.forEach((target, index) => {
    const previous = ordered[index - 1];
    if (previous === undefined || previous.end <= target.start) return;
    const where = formatRange(lines.rangeOf({ start: target.start, end: Math.min(previous.end, target.end) }));
    const [first, second] = [previous.edit, target.edit].sort((a, b) => a - b);
    throw new KeyholeError(
      'overlap',
      `Edits ${first} and ${second} overlap at line ${where}. Join them into one edit.`,
    );
  });
  return ordered;
}
