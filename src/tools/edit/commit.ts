import { setTimeout as sleep } from 'node:timers/promises';
import { KeyholeError, throwIfCancelled } from '../../base/errors';
import { bytesAfter } from '../../text/bytes';
import { changedLines } from '../../text/hunks';
import type { FileRef, WriteResult } from '../../workspace/workspace';
import { EDIT_LIMIT, noted } from '../open';
import type { Call } from '../tool';
import type { Draft } from './draft';

/** Each key that the user presses between planning and writing costs one attempt. */
const ATTEMPTS = 40;
const PAUSE_MS = 5;

export async function resolveForEdit(call: Call, path: string): Promise<FileRef> {
  if (call.settings.edits === 'off') {
    throw new KeyholeError(
      'denied',
      'Editing through Keyhole is off here, by keyhole.edits or because the workspace is not trusted.',
      'Use another edit tool.',
    );
  }
  const file = await call.workspace.resolve(path, 'write');
  if (/\.ipynb$/i.test(file.name))
    throw new KeyholeError('unsupported', `${file.label} is a notebook.`, 'Use a notebook tool to edit it.');
  return file;
}

/** Plans and writes, and plans again whenever the file changed in between. Gives the edit as it really came out. */
export function commit<D extends Draft>(call: Call, file: FileRef, plan: () => Promise<D>): Promise<D & WriteResult> {
  const attempt = async (): Promise<D & WriteResult> => {
    for (let count = 0; count < ATTEMPTS; count++) {
      const draft = await plan();
      const { change } = draft;
      if (change.text === change.before.text) return { ...draft, saved: !change.before.unsaved, undoable: false };
      await call.approve?.(file, draft.edit);
      throwIfCancelled(call.signal);
      const result = await call.workspace.writeIfUnchanged(file, change);
      if (result) return { ...draft, ...(await outcome(call, file, draft)), ...result };
      await sleep(PAUSE_MS * count);
    }
    throw new KeyholeError(
      'write_failed',
      `${file.label} keeps changing, so nothing was written.`,
      'Try again when it is at rest.',
    );
  };
  return call.workspace.exclusive(file, attempt, call.signal);
}

/** Save actions, such as a formatter, may have changed more than the edit did. */
async function outcome(call: Call, file: FileRef, draft: Draft): Promise<Pick<Draft, 'after' | 'edit'>> {
  const { change, after, edit, touched } = draft;
  // The edit has landed, so a file that cannot be read back must not turn it into a failure.
  const now = noted(call, file, await call.workspace.read(file, EDIT_LIMIT).catch(() => after));
  if (now.rev === after.rev) {
    if (touched) call.revisions.rememberStep(file.key, { rev: change.before.rev, touched }, now.rev);
    return { after: now, edit };
  }
  if (change.before.stored && now.stored?.bytes.equals(bytesAfter(change))) {
    call.warnings.add(`Written as ${after.encoding}, but the bytes now read as other text, in ${now.encoding}.`);
    return { after: now, edit };
  }
  call.warnings.add('Save actions or typing changed the text further. The rev and lines are of the result.');
  return { after: now, edit: { ...edit, after: now.lines, hunks: changedLines(edit.before, now.lines) } };
}
