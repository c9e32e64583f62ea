import { LIMITS } from '../base/limits';
import type { PastEdit } from '../history/past-edit';
import { type Hunk, lineCount, unifiedDiff } from '../text/hunks';
import { formatRange, type LineRange } from '../text/ranges';
import type { Row } from '../text/rows';
import { ellipsize, formatCount, plural } from '../text/strings';
import type { WriteResult } from '../workspace/workspace';
import { stack, toRanges } from './layout';
import type { Layout, Page, ShownFile } from './render';

export interface EditResult extends ShownFile, WriteResult {
  edit: PastEdit;
  applied: boolean;
  /** The changed lines, with anchors, as far as a page could hold them. */
  rows: Row[];
  replacements: number;
  retried: boolean;
  usedAnchors: boolean;
}

const LISTED_CHANGES = 12;
const NO_CHANGE = 'no change: the new text equals the old';
const UNSAVED = "not saved, since the editor holds the user's unsaved changes too";

export function editLayout(result: EditResult): Layout {
  const { file, source, edit, applied, saved, undoable, retried, replacements, usedAnchors } = result;
  const isChange = edit.before.text !== edit.after.text;
  const facts = [
    applied ? describeChanges(edit) : 'dry run, nothing written',
    replacements > 1 && plural(replacements, 'replacement'),
    retried && 'followed from the older rev',
    applied && !saved && UNSAVED,
  ];
  const diffLines = unifiedDiff(edit.before, edit.after, edit.hunks);
  let room = LIMITS.pageBytes;
  const onePage = diffLines.filter((line) => (room -= Math.min(line.length, LIMITS.lineWidth) + 1) > 0);
  const pageOf = (count: number): Page => {
    const [rows, shown] = [result.rows.slice(0, count), onePage.slice(0, count)];
    const left = diffLines.length - shown.length;
    const diff = stack(
      ...shown.map((line) => ellipsize(line, LIMITS.lineWidth)),
      left > 0 && `[${plural(left, 'more line')} of diff. Try fewer edits at once to see them.]`,
    );
    const ranges = toRanges(rows);
    const body = applied ? (usedAnchors ? formatExcerpt(rows, result.ranges) : '') : diff;
    const json = (): Record<string, unknown> => ({ applied, saved, retried, undoable, replacements, diff, ranges });
    const page = { file, source, ranges: result.ranges, edit: applied && isChange ? edit : undefined, json };
    return {
      files: [{ ...page, facts: isChange ? facts : [NO_CHANGE], body: [body || undefined] }],
      content: applied ? ranges.map(({ content }) => content).join('\n') : diff,
    };
  };
  return { budget: 'page', steps: Math.max(result.rows.length, onePage.length), at: pageOf };
}

/** Anchored rows, and a note if they are not all of the `wanted` lines. */
export function formatExcerpt(rows: Row[], wanted: LineRange[], isAll = true): string {
  const runs = toRanges(rows).map(({ content }) => content);
  const isCut = !isAll || rows.at(-1)?.line !== wanted.at(-1)?.to;
  const note = isCut && '[Not all lines fit. The rest: keyhole_read_lines with gutter "anchors".]';
  return stack(runs.length > 0 && runs.join('\n…\n'), note);
}

function describeChanges({ hunks }: PastEdit): string {
  const runs: Hunk[] = [];
  for (const { before, after } of hunks) {
    const last = runs.at(-1);
    if (last?.before.to === before.from - 1) {
      last.before.to = before.to;
      last.after.to = after.to;
    } else runs.push({ before: { ...before }, after: { ...after } });
  }
  const listed = runs.slice(0, LISTED_CHANGES).map(describeHunk).join(', ');
  const more = runs.length > LISTED_CHANGES ? ` and ${formatCount(runs.length - LISTED_CHANGES)} more` : '';
  return `changed ${listed || 'the final newline'}${more}`;
}

function describeHunk({ before, after }: Hunk): string {
  const growth = lineCount(after) - lineCount(before);
  const place = lineCount(after) > 0 ? formatRange(after) : `after ${after.to}`;
  return growth === 0 ? place : `${place} (${growth > 0 ? '+' : ''}${growth})`;
}
