import { setTimeout as sleep } from 'node:timers/promises';
import { bytesAfter } from '../../core/edit/bytes';
import { type PastEdit, revertSplices } from '../../core/edit/revert';
import { KeyholeError, throwIfCancelled } from '../../core/errors';
import type { FileRef, WriteResult } from '../../core/ports';
import { changedLines } from '../../core/text/hunks';
import { Snapshot } from '../../core/text/snapshot';
import { EDIT_LIMIT, noted, readWhole } from '../shared/open';
import type { Call } from '../tool';
import { type Draft, draftOf } from './draft';

/** Someone who is typing beats one attempt after another, but not for long. */
const ATTEMPTS = 40;
const PAUSE_MS = 5;

export async function resolveForEdit(call: Call, path: string): Promise<FileRef> {
  if (call.settings.edits === 'off') {
    throw new KeyholeError(
      'denied',
      'Editing through Keyhole is off here, by keyhole.edits or because the workspace is not trusted. Use another edit tool.',
    );
  }
  const file = await call.workspace.resolve(path, 'write');
  if (/\.ipynb$/i.test(file.name))
    throw new KeyholeError('unsupported', `${file.label} is a notebook. Use a notebook tool to edit it.`);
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
      `${file.label} keeps changing, so nothing was written. Try again when it is at rest.`,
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
