import { KeyholeError } from '../../core/errors';
import type { FileRef } from '../../core/ports';
import { changedLines, lineCount } from '../../core/text/hunks';
import type { LineRange } from '../../core/text/ranges';
import type { Snapshot } from '../../core/text/snapshot';
import type { Call } from '../tool';

export interface Changes {
  ranges: LineRange[];
  /** Where the file got shorter: `count` lines went after line `after` of the text as it is now. */
  removed: { after: number; count: number }[];
}

export function changesSince(call: Call, file: FileRef, current: Snapshot, rev: string): Changes {
  if (rev === current.rev) return { ranges: [], removed: [] };
  const earlier = call.revisions.recall(file.key, rev);
  if (!earlier) {
    const message = `That rev of ${file.label} is not remembered; it is now rev ${current.rev}. Read the lines you need without since.`;
    throw new KeyholeError('stale', message, { rev: current.rev });
  }
  const hunks = changedLines(earlier, current.lines);
  return {
    ranges: hunks.map(({ after }) => after).filter((range) => lineCount(range) > 0),
    removed: hunks
      .map(({ before, after }) => ({ after: after.to, count: lineCount(before) - lineCount(after) }))
      .filter(({ count }) => count > 0),
  };
}
