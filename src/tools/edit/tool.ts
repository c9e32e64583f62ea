import { KeyholeError } from '../../base/errors';
import type { PastEdit } from '../../history/past-edit';
import { editLayout, type EditResult } from '../../replies/edit';
import { clampRanges, mergeRanges } from '../../text/ranges';
import { plural } from '../../text/strings';
import type { FileRef } from '../../workspace/workspace';
import { parseInput } from '../arguments/parse';
import { type Call, defineTool } from '../tool';
import { commit, resolveForEdit } from './commit';
import { type Plan, planEdits } from './plan';
import { anchoredRows, withinBudget } from './errors';
import { EDIT_INPUT, type EditInput, requestedEdits } from './request';

export const editTool = defineTool({
  name: 'keyhole_edit_file',
  title: 'Edit File',
  summary: 'Edit a file by exact text, line anchors or whole symbols, all or nothing.',
  description:
    'Edit an existing file; all edits apply or none. Each edit has new_string and one target: old_string (exact and unique), symbol (replaces all that keyhole_read_symbol showed, doc comment included, without your repeating it), or start/end anchors (whole lines). Edits follow lines that moved and refuse new syntax errors, so do not re-read before or after. Not for new files or notebooks. Example: {"path":"src/cart.ts","edits":[{"old_string":"count = 1","new_string":"count = 2"}]}',
  icon: 'edit',
  readOnly: false,
  input: EDIT_INPUT,
  unlisted: ['old_string', 'new_string', 'replace_all'],
  activity({ edits = [], dry_run }, fileName) {
    const target =
      edits.length > 1 ? `${plural(edits.length, 'place')} in ` : edits[0]?.symbol ? `${edits[0].symbol} in ` : '';
    return `${dry_run ? 'Previewing an edit of' : 'Editing'} ${target}${fileName}`;
  },
  run: editFile,
  layout: editLayout,
});

/** An edit from top to bottom: check the request, plan it against the file as it is, write it, and reply. */
async function editFile(input: EditInput, call: Call): Promise<EditResult> {
  try {
    const edits = await requestedEdits(input, call.warnings);
    const file = await resolveForEdit(call, input.path);
    const plan = (): Promise<Plan> => planEdits(call, file, edits, input);
    const applied = !input.dry_run;
    const done = applied ? await commit(call, file, plan) : { ...(await plan()), saved: false, undoable: false };
    // Once the file is written, a cancellation may not turn the call into a failure.
    if (applied) call.signal = undefined;
    const { change, after, edit } = done;
    const changed = edit.hunks.map((hunk) => hunk.after);
    const ranges = mergeRanges(clampRanges(changed, after.totalLines));
    const rows = await anchoredRows(after, ranges);
    return { ...done, file, source: applied ? after : change.before, applied, ranges, rows };
  } catch (error) {
    throw error instanceof KeyholeError ? await withinBudget(call, error) : error;
  }
}

/** What a call would write, for a host that asks the user first. Gives `undefined` if there is nothing to ask. */
export async function previewEdit(
  given: unknown,
  call: Call,
  mustAsk: (file: FileRef) => boolean,
): Promise<{ file: FileRef; edit: PastEdit } | undefined> {
  const input = parseInput(EDIT_INPUT, given, call.warnings);
  if (input.dry_run) return undefined;
  const edits = await requestedEdits(input, call.warnings);
  const file = await resolveForEdit(call, input.path);
  if (!mustAsk(file)) return undefined;
  const { change, edit } = await planEdits(call, file, edits, input);
  return change.text === change.before.text ? undefined : { file, edit };
}
