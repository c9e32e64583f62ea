import * as vscode from 'vscode';
import { cancelled, KeyholeError } from '../../../base/errors';
import { formatRanges } from '../../../text/ranges';
import { ellipsize } from '../../../text/strings';
import { revertEdit as revert } from '../../../tools/edit/revert';
import { startCall } from '../../../tools/run';
import type { Services } from '../../../tools/tool';
import type { Activity } from '../activity/activity';
import { CallRow } from '../activity/call-row';
import { editIdOf, showDiff } from '../activity/diffs';
import { type EditHistory, type RecentEdit, tallyOf } from '../activity/edit-history';
import { isSameUri } from '../files';
import { revealInvisible } from '../markdown';
import { escapeIcons } from '../wording';
import { confirm, Notice, patiently } from './feedback';

type Command = (
  context: { activity: Activity; services: Services; log: vscode.LogOutputChannel },
  target?: unknown,
) => void | Promise<void>;

export const reviewRecentEdits: Command = async ({ activity }, target) => {
  const { history } = activity;
  await showDiff(namedEdit(history, target) ?? (await pickEdit(history.all, target, 'review')));
};

export const revertEdit: Command = async ({ activity, services }, target) => {
  const { history } = activity;
  const standing = history.all.filter(({ isReverted }) => !isReverted);
  const edit = namedEdit(history, target) ?? (await pickEdit(standing, target, 'revert'));
  const { uri, name } = edit.file;
  if (edit.isReverted) throw new Notice(`This edit of ${name} has already been reverted.`);
  try {
    const { saved } = await patiently(`Reverting the edit of ${name}`, (signal) =>
      revert(startCall(services, { signal }), uri, edit.change),
    );
    activity.markReverted(edit);
    confirm(`Reverted the edit of ${name}${saved ? '' : ', which has unsaved changes'}`);
  } catch (error) {
    if (!(error instanceof KeyholeError)) throw error;
    throw new KeyholeError(error.code, `The edit of ${name} was not reverted: ${error.reason}`, error.advice);
  }
};

export const clearActivity: Command = ({ activity }) => activity.clear();
export const showLog: Command = ({ log }) => log.show(true);

/** The edit of a row, or of the diff editor whose button was clicked. */
function namedEdit(history: EditHistory, target: unknown): RecentEdit | undefined {
  const id =
    target instanceof CallRow ? target.call.editId : target instanceof vscode.Uri ? editIdOf(target) : undefined;
  const edit = history.find(id);
  if (id && !edit) throw new Notice('Keyhole no longer holds this edit.');
  return edit;
}

/** Given a file, offers only its edits. */
async function pickEdit(edits: RecentEdit[], target: unknown, verb: string): Promise<RecentEdit> {
  const isForFile = target instanceof vscode.Uri;
  const offered = edits.filter(({ file }) => !isForFile || isSameUri(vscode.Uri.parse(file.uri), target));
  if (offered.length === 0)
    throw new Notice(`There is no edit by Keyhole to ${verb} in this ${isForFile ? 'file' : 'window'}.`);
  const picked = await vscode.window.showQuickPick(offered.map(itemOf), {
    placeHolder: `Pick the edit to ${verb}, newest first`,
    matchOnDetail: true,
  });
  if (!picked) throw cancelled();
  return picked.edit;
}

function itemOf(edit: RecentEdit): vscode.QuickPickItem & { edit: RecentEdit } {
  const { file, change, time, isReverted } = edit;
  const places = change.hunks.map(({ after: { from, to } }) => ({ from, to: Math.max(from, to) }));
  const [first] = change.hunks;
  const [sign, side] = first.after.to < first.after.from ? (['−', 'before'] as const) : (['+', 'after'] as const);
  const { from, to } = first[side];
  const sample = change[side].list(from, Math.min(to, from + 5)).find((line) => line.trim() !== '') ?? '';
  const facts = [tallyOf(change), time.toLocaleTimeString(vscode.env.language), isReverted && 'reverted'];
  return {
    edit,
    label: `$(${isReverted ? 'discard' : 'diff'}) ${escapeIcons(file.label)} ${formatRanges(places, 3)}`,
    description: facts.filter(Boolean).join(' · '),
    detail: `${sign} ${escapeIcons(revealInvisible(ellipsize(sample.trim(), 120)))}`,
  };
}
