import { LIMITS } from '../../core/limits';
import type { FileRef, WriteResult } from '../../core/ports';
import { type Hunk, lineCount, unifiedDiff } from '../../core/text/hunks';
import { formatRange, mergeRanges } from '../../core/text/ranges';
import type { Row } from '../../core/text/rows';
import { ellipsize, plural } from '../../core/text/strings';
import { fit, fitRows, pickedBudget } from '../shared/budget';
import { header, stack, toRanges } from '../shared/layout';
import { readRanges } from '../shared/read-ranges';
import type { Call, Reply } from '../tool';
import type { Plan } from './plan';

const LISTED_CHANGES = 12;
const WIDTH = 400;

/** `written` is absent for a dry run. */
export async function editReply(
  call: Call,
  file: FileRef,
  plan: Plan,
  written: WriteResult | undefined,
  withAnchors: boolean,
): Promise<Reply> {
  const { change, after, edit, retried, replacements } = plan;
  const source = written ? after : change.before;
  const budget = pickedBudget(call);
  // Once the file is written, nothing may turn the call into a failure.
  const steady = { ...call, signal: written ? undefined : call.signal };
  const top = header(call, file, source, ...summary(plan, written));

  const diffLines = unifiedDiff(edit.before, edit.after, edit.hunks);
  const diffOf = (count: number): string =>
    stack(
      ...diffLines.slice(0, count).map((line) => ellipsize(line, LIMITS.lineWidth)),
      count < diffLines.length &&
        `[${plural(diffLines.length - count, 'more line')} of diff. Try fewer edits at once to see them.]`,
    );
  const diff = diffOf(await fit(diffLines.length, (count) => stack(top, diffOf(count)), budget, steady));

  const newLines = mergeRanges(edit.hunks.map((hunk) => hunk.after).filter((range) => lineCount(range) > 0));
  const renderRows = (rows: Row[]): string =>
    stack(
      top,
      ...toRanges(rows).map(({ content }) => content),
      rows.at(-1)?.line !== newLines.at(-1)?.to && '[More anchors: keyhole_read_lines with gutter "anchors".]',
    );
  const allRows = await readRanges(after, newLines, {
    gutter: 'anchors',
    width: WIDTH,
    offset: 0,
    maxLength: LIMITS.pageBytes,
  });
  const rows = await fitRows(allRows, renderRows, budget, steady);
  const ranges = toRanges(rows);
  return {
    file,
    source,
    text: !written ? stack(top, diff) : withAnchors ? renderRows(rows) : top,
    content: written ? ranges.map(({ content }) => content).join('\n') : diff,
    ranges: newLines,
    edit: written && edit.hunks.length > 0 ? edit : undefined,
    fields: {
      applied: !!written,
      saved: written?.saved ?? false,
      retried,
      undoable: written?.undoable ?? false,
      replacements,
      diff,
      ranges,
    },
  };
}

function summary({ change, edit, retried, replacements }: Plan, written: WriteResult | undefined): (string | false)[] {
  if (change.text === change.before.text) return ['no change: the new text equals the old'];
  const changes = edit.hunks.slice(0, LISTED_CHANGES).map(describeHunk).join(', ');
  const more = edit.hunks.length > LISTED_CHANGES ? ` and ${edit.hunks.length - LISTED_CHANGES} more` : '';
  return [
    !written && 'dry run, nothing written',
    replacements > 1 && plural(replacements, 'replacement'),
    !!written && `changed ${changes || 'the final newline'}${more}`,
    retried && 'followed its lines from the older rev',
    written?.saved === false && "not saved, since the editor holds the user's unsaved changes too",
  ];
}

function describeHunk({ before, after }: Hunk): string {
  const growth = lineCount(after) - lineCount(before);
  const place = lineCount(after) > 0 ? formatRange(after) : `after ${after.to}`;
  return growth === 0 ? place : `${place} (${growth > 0 ? '+' : ''}${growth})`;
}
