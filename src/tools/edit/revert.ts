import { KeyholeError } from '../../base/errors';
import type { PastEdit } from '../../history/past-edit';
import { CarryOver } from '../../history/relocate';
import { aroundStandIns, writesStandIn } from '../../text/bytes';
import { PlainText } from '../../text/endings';
import { type Hunk, lineCount } from '../../text/hunks';
import type { Lines } from '../../text/lines';
import { formatRange } from '../../text/ranges';
import { Snapshot } from '../../text/snapshot';
import { applySplices, type Splice } from '../../text/splices';
import { commonEdges } from '../../text/strings';
import type { WriteResult } from '../../workspace/workspace';
import { EDIT_LIMIT, readWhole } from '../open';
import type { Call } from '../tool';
import { commit } from './commit';
import { draftOf } from './draft';
import { lineSplice, orderTargets } from './splices';

/** The splices of `current` that take a past edit back. Refuses if its lines have changed since. */
export function revertSplices(past: PastEdit, current: Lines): Splice[] {
  const splices = current.text === past.after.text ? exactRestore(past) : carriedRestore(past, current);
  if (past.hadInvalidBytes && writesStandIn(aroundStandIns(current.text, splices))) {
    throw new KeyholeError(
      'unsupported',
      'The edit replaced bytes that are not valid text, and these were not kept.',
      'Restore them from version control.',
    );
  }
  return splices;
}

function carriedRestore({ before, after, hunks }: PastEdit, current: Lines): Splice[] {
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
        `${where} has changed since, or is no longer unique.`,
        'Undo the edit by hand from its diff.',
      );
    }
    const shift = found.from - sought.from;
    const place = { from: hunk.after.from + shift, to: hunk.after.to + shift };
    const text = before.list(hunk.before.from, hunk.before.to).map((line) => `${line}\n`);
    return { ...lineSplice(plain.lines, place, text.join(''), 'replace'), edit: index + 1 };
  });
  const splices = plain.restore(orderTargets(targets, plain.lines));
  const ending = finalEnding(before);
  const changedFinalNewline = after.count > 0 && (ending === '') !== (finalEnding(after) === '');
  return changedFinalNewline && current.count > 0 ? withFinalEnding(current, splices, ending) : splices;
}

function finalEnding(lines: Lines): string {
  return lines.count > 0 ? lines.ending(lines.count) : '';
}

/** Joins the splices that reach the end of the last line into one that leaves the file with `ending`. */
function withFinalEnding(lines: Lines, splices: Splice[], ending: string): Splice[] {
  const lastLineEnd = lines.end(lines.count);
  const earlier = splices.filter(({ end }) => end < lastLineEnd);
  const last = splices.slice(earlier.length);
  const tail = { start: Math.min(last[0]?.start ?? Infinity, lastLineEnd), end: lines.text.length };
  const text = applySplices(lines.text, last, tail).replace(/(\r\n?|\n)$/, '');
  return [...earlier, { ...tail, text: text + ending }];
}

/** Takes each hunk, and each stretch between two, on its own, so that the bytes which the edit kept are kept again. */
function exactRestore({ before, after, hunks }: PastEdit): Splice[] {
  const cuts = (lines: Lines, side: keyof Hunk): number[] => {
    const edges = hunks.flatMap((hunk) => [lines.start(hunk[side].from), lines.start(hunk[side].to + 1)]);
    return [0, ...edges, lines.text.length];
  };
  const oldCuts = cuts(before, 'before');
  const newCuts = cuts(after, 'after');
  return newCuts.slice(1).flatMap((end, index) => {
    const old = before.text.slice(oldCuts[index], oldCuts[index + 1]);
    const now = after.text.slice(newCuts[index], end);
    if (old === now) return [];
    const { prefix, suffix } = commonEdges(old, now);
    return [{ start: newCuts[index] + prefix, end: end - suffix, text: old.slice(prefix, old.length - suffix) }];
  });
}

/** Takes a past edit back, unless its lines have changed since. */
export async function revertEdit(call: Call, path: string, past: PastEdit): Promise<WriteResult> {
  const file = await call.workspace.resolve(path, 'write');
  return commit(call, file, async () => {
    const current = inEncodingOf(past, await readWhole(call, file, EDIT_LIMIT));
    return draftOf(current, revertSplices(past, current.lines));
  });
}

/** An edit may have removed the very bytes from which the file's encoding was guessed. */
function inEncodingOf({ encoding, after }: PastEdit, current: Snapshot): Snapshot {
  const { stored } = current;
  if (!stored || !encoding || encoding.bomLength > 0 || stored.encoding.name === encoding.name) return current;
  const reread = Snapshot.ofBytes(stored.bytes, encoding);
  return reread.text === current.text || reread.text === after.text ? reread : current;
}
