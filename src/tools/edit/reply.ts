import { LIMITS } from '../../base/limits';
import type { PastEdit } from '../../history/past-edit';
import { fit, pickedBudget } from '../../replies/budget';
import { headingOf } from '../../replies/heading';
import { type Fact, stack } from '../../replies/layout';
import { type Hunk, lineCount, unifiedDiff } from '../../text/hunks';
import { clampRanges, formatRange, type LineRange, mergeRanges } from '../../text/ranges';
import { ellipsize, formatCount, plural } from '../../text/strings';
import type { FileRef, WriteResult } from '../../workspace/workspace';
import type { Call, Reply } from '../tool';
import type { Plan } from './plan';
import { anchoredExcerpt } from './errors';

const LISTED_CHANGES = 12;
const NO_CHANGE = 'no change: the new text equals the old';

/** `plan` has no `saved` in a dry run. */
export async function editReply(caller: Call, file: FileRef, plan: Plan & Partial<WriteResult>): Promise<Reply> {
  const { change, after, edit, retried, replacements, saved = false, undoable = false } = plan;
  const [applied, isChange] = ['saved' in plan, change.text !== change.before.text];
  // Once the file is written, a cancellation may not turn the call into a failure.
  const call = applied ? { ...caller, signal: undefined } : caller;
  const source = applied ? after : change.before;
  const heading = await headingOf(call, file, source, pickedBudget(call));
  const what = applied ? describeChanges(edit) : 'dry run, nothing written';
  const unsaved = applied && !saved && "not saved, since the editor holds the user's unsaved changes too";
  const top = isChange ? heading(what, ...remarks(plan), unsaved) : heading(NO_CHANGE);
  const diff = await fittedDiff(call, top, edit);
  const { text, ranges } = await anchoredExcerpt(call, after, top, newLines(plan));
  return {
    file,
    source,
    text: !applied ? stack(top, diff || undefined) : plan.usedAnchors ? text : top,
    content: applied ? ranges.map(({ content }) => content).join('\n') : diff,
    ranges: newLines(plan),
    edit: applied && isChange ? edit : undefined,
    fields: { applied, saved, retried, undoable, replacements, diff, ranges },
  };
}

function newLines({ edit, after }: Plan): LineRange[] {
  const ranges = edit.hunks.map((hunk) => hunk.after);
  return mergeRanges(clampRanges(ranges, after.totalLines));
}

async function fittedDiff(call: Call, top: string, { before, after, hunks }: PastEdit): Promise<string> {
  const lines = unifiedDiff(before, after, hunks);
  const diffOf = (count: number): string =>
    stack(
      ...lines.slice(0, count).map((line) => ellipsize(line, LIMITS.lineWidth)),
      count < lines.length &&
        `[${plural(lines.length - count, 'more line')} of diff. Try fewer edits at once to see them.]`,
    );
  return diffOf(await fit(lines.length, (count) => stack(top, diffOf(count)), pickedBudget(call), call));
}

function remarks({ replacements, retried }: Plan): Fact[] {
  return [replacements > 1 && plural(replacements, 'replacement'), retried && 'followed from the older rev'];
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
