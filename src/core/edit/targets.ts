import { KeyholeError } from '../errors';
import type { Lines } from '../text/lines';
import { formatRange, formatRanges, type LineRange } from '../text/ranges';
import type { Span } from '../text/span';
import { formatCount } from '../text/strings';
import type { Position, TextEdit } from './edit';
import type { PlainText } from './endings';
import { describeMiss } from './near-miss';
import type { Splice } from './splice';

/** A splice of the plain text, and the 1-based number of the edit that asked for it. */
export interface Target extends Splice {
  edit: number;
}

const LISTED_CANDIDATES = 20;
const MOST_COUNTED = 1000;
const MOST_REPLACEMENTS = 1_000_000;

export function textSplices(plain: PlainText, { oldText, newText, replaceAll }: TextEdit): Splice[] {
  const { lines } = plain;
  const found: Splice[] = [];
  // Alone, a match must be unique even against one that overlaps it.
  const stride = replaceAll ? oldText.length : 1;
  for (let start = lines.text.indexOf(oldText); start >= 0; start = lines.text.indexOf(oldText, start + stride)) {
    if (start + oldText.length <= plain.length) found.push({ start, end: start + oldText.length, text: newText });
    if (found.length > (replaceAll ? MOST_REPLACEMENTS : MOST_COUNTED)) break;
  }
  if (found.length > MOST_REPLACEMENTS) {
    throw new KeyholeError(
      'too_large',
      `old_string matches over ${formatCount(MOST_REPLACEMENTS)} times, the limit for replace_all. Use a command-line tool.`,
    );
  }
  if (found.length === 0)
    throw new KeyholeError('no_match', `old_string is not in the file. ${describeMiss(lines, oldText)}`);
  if (found.length > 1 && !replaceAll) {
    const candidates = found.slice(0, LISTED_CANDIDATES).map((span) => lines.rangeOf(span));
    const times = found.length > MOST_COUNTED ? `over ${formatCount(MOST_COUNTED)}` : found.length;
    const more = found.length > candidates.length ? ', …' : '';
    throw new KeyholeError(
      'ambiguous',
      `old_string matches ${times} times, at lines ${formatRanges(candidates, LISTED_CANDIDATES)}${more}. Add surrounding text, or set replace_all.`,
      { candidates },
    );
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
