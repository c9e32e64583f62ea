import { KeyholeError } from '../../base/errors';
import type { ShownRange } from '../../replies/layout';
import { changedLines, type Hunk, lineCount } from '../../text/hunks';
import { formatRange, type LineRange } from '../../text/ranges';
import { Snapshot } from '../../text/snapshot';
import type { LineSource } from '../../text/source';
import type { FileRef } from '../../workspace/workspace';
import type { Call } from '../tool';

export interface Changes {
  hunks: Hunk[];
  /** The new lines. */
  ranges: LineRange[];
}

const LISTED_DELETIONS = 40;

export function changesSince(call: Call, file: FileRef, current: LineSource, rev: string): Changes {
  if (rev === current.rev) return { hunks: [], ranges: [] };
  const earlier = call.revisions.recall(file.key, rev);
  if (!earlier || !(current instanceof Snapshot)) {
    const reason = `That rev of ${file.label} is not remembered; it is now rev ${current.rev}.`;
    throw new KeyholeError('stale', reason, { agent: 'Read the lines you need without since.' }, { rev: current.rev });
  }
  const hunks = changedLines(earlier, current.lines);
  return { hunks, ranges: hunks.map(({ after }) => after).filter((range) => lineCount(range) > 0) };
}

/** Each label names the old lines too, since the text alone does not tell an insertion from a replacement. */
export function formatChanged({ hunks }: Changes, shown: readonly ShownRange[]): string {
  const withNewLines = hunks.filter(({ after }) => lineCount(after) > 0);
  const origin = ({ before }: Hunk): string => (lineCount(before) > 0 ? `was ${formatRange(before)}` : 'new');
  return shown.map((range, at) => `@@ ${formatRange(range)}, ${origin(withNewLines[at])}\n${range.content}`).join('\n');
}

/** The lines that went with nothing in their place. */
export function describeDeletions({ hunks }: Changes): string | undefined {
  const deletions = hunks.filter(({ after }) => lineCount(after) === 0);
  if (deletions.length === 0) return undefined;
  const listed = deletions
    .slice(0, LISTED_DELETIONS)
    .map(({ before, after }) => `${lineCount(before)} after line ${after.to}`);
  const more = deletions.length - listed.length;
  return `Lines removed: ${listed.join(', ')}${more > 0 ? `, and in ${more} later places` : ''}`;
}

export function changesToJson({ hunks }: Changes): Record<string, unknown> {
  return {
    removed: hunks
      .map(({ before, after }) => ({ after: after.to, count: lineCount(before) - lineCount(after) }))
      .filter(({ count }) => count > 0),
    changes: hunks.map(({ before, after }) => ({ ...after, old_from: before.from, old_to: before.to })),
  };
}
