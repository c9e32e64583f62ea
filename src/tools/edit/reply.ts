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
import { anchoredExcerpt } from './refusals';

const LISTED_CHANGES = 12;
const NO_CHANGE = 'no change: the new text equals the old';

export async function editReply(
  caller: Call,
  file: FileRef,
  done: Plan & WriteResult,
  withAnchors: boolean,
): Promise<Reply> {
  const { after, edit, retried, replacements, saved, undoable } = done;
  // Once the file is written, a cancellation may not turn the call into a failure.
  const call = { ...caller, signal: undefined };
  const heading = await headingOf(call, file, after, pickedBudget(call));
  const unsaved = !saved && "not saved, since the editor holds the user's unsaved changes too";
  const top = isNoChange(done) ? heading(NO_CHANGE) : heading(describeChanges(edit), ...remarks(done), unsaved);
  const diff = await fittedDiff(call, top, edit);
  const { text, ranges } = await anchoredExcerpt(call, after, top, newLines(done));
  return {
    file,
    source: after,
    text: withAnchors ? text : top,
    content: ranges.map(({ content }) => content).join('\n'),
    ranges: newLines(done),
    edit: isNoChange(done) ? undefined : edit,
    fields: { applied: true, saved, retried, undoable, replacements, diff, ranges },
  };
}

export async function dryRunReply(call: Call, file: FileRef, plan: Plan): Promise<Reply> {
  const { change, after, edit, retried, replacements } = plan;
  const heading = await headingOf(call, file, change.before, pickedBudget(call));
  const top = isNoChange(plan) ? heading(NO_CHANGE) : heading('dry run, nothing written', ...remarks(plan));
  const diff = await fittedDiff(call, top, edit);
  const { ranges } = await anchoredExcerpt(call, after, top, newLines(plan));
  return {
    file,
    source: change.before,
    text: stack(top, diff || undefined),
    content: diff,
    ranges: newLines(plan),
    fields: { applied: false, saved: false, retried, undoable: false, replacements, diff, ranges },
  };
}

function isNoChange({ change }: Plan): boolean {
  return change.text === change.before.text;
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
