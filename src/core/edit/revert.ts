import { KeyholeError } from '../errors';
import { type Hunk, lineCount } from '../text/hunks';
import type { Lines } from '../text/lines';
import { formatRange } from '../text/ranges';
import { commonEdges } from '../text/strings';
import { CarryOver } from './carry-over';
import { PlainText } from './endings';
import type { Splice } from './splice';
import { lineSplice, orderTargets } from './targets';

export interface PastEdit {
  before: Lines;
  after: Lines;
  hunks: Hunk[];
}

/** The splices of `current` that take a past edit back. Refuses if its lines have changed since. */
export function revertSplices({ before, after, hunks }: PastEdit, current: Lines): Splice[] {
  if (current.text === after.text) return [exactRestore(before.text, after.text)];
  const plain = new PlainText(current);
  const carryOver = new CarryOver(after, current);
  const targets = hunks.map((hunk, index) => {
    // A deletion left no lines to find, so its place is known by the two that it brought together.
    const isDeletion = lineCount(hunk.after) === 0;
    const sought = isDeletion
      ? { from: Math.max(1, hunk.after.to), to: Math.min(after.count, hunk.after.from) }
      : hunk.after;
    const found = lineCount(sought) > 0 ? carryOver.locate(sought) : undefined;
    if (!found) {
      const where = lineCount(sought) > 0 ? `The text that the edit left at line ${formatRange(sought)}` : 'The file';
      throw new KeyholeError(
        'stale',
        `${where} has changed since, or is no longer unique. Undo the edit by hand from its diff.`,
      );
    }
    const shift = found.from - sought.from;
    const place = { from: hunk.after.from + shift, to: hunk.after.to + shift };
    const text = before.list(hunk.before.from, hunk.before.to).map((line) => `${line}\n`);
    return { ...lineSplice(plain.lines, place, text.join(''), 'replace'), edit: index + 1 };
  });
  return plain.restore(orderTargets(targets, plain.lines));
}

/** Covers whole lines, so that it never ends between a CR and its LF. */
function exactRestore(before: string, after: string): Splice {
  const edges = commonEdges(before, after);
  const prefix = edges.prefix === 0 ? 0 : after.lastIndexOf('\n', edges.prefix - 1) + 1;
  const lineEnd = after.indexOf('\n', after.length - edges.suffix);
  const suffix = lineEnd < 0 ? 0 : after.length - lineEnd - 1;
  return { start: prefix, end: after.length - suffix, text: before.slice(prefix, before.length - suffix) };
}
