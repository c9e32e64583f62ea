import { setTimeout as sleep } from 'node:timers/promises';
import { KeyholeError, throwIfCancelled } from '../../base/errors';
import { isChanged } from '../../replies/edit';
import { bytesAfter, changesNothing } from '../../text/bytes';
import { changedLines } from '../../text/hunks';
import { toLf } from '../../text/lines';
import { Snapshot } from '../../text/snapshot';
import type { FileRef, WriteOptions, WriteResult } from '../../workspace/workspace';
import { EDIT_LIMIT } from '../open';
import type { Call } from '../tool';
import type { Draft } from './draft';

/** Each key that the user presses between planning and writing costs one attempt. */
const ATTEMPTS = 40;
const PAUSE_MS = 5;

/** A draft as it really came out: `after` and `edit` include what save actions did, and nobody else's change. */
export type Written<D> = D & WriteResult & { planned: Snapshot };

type NotedDraft = Draft & { warnings?: Set<string> };

/**
 * Locks the files, plans, and writes all of them or none. It plans again whenever one changed in between.
 * @param plan gives one draft for each file, in their order
 */
export function commitAll<D extends NotedDraft>(
  call: Call,
  files: FileRef[],
  plan: () => Promise<D[]>,
  options: WriteOptions = {},
): Promise<Written<D>[]> {
  return withLocks(call, files, async () => {
    let unsteady = files;
    for (let count = 0, earlier: D[] = []; count < ATTEMPTS; count++) {
      const drafts = await plan();
      const written = await write(call, files, drafts, options);
      if (written) return written;
      const changed = files.filter((_, index) => drafts[index].change.before.rev !== earlier[index]?.change.before.rev);
      if (changed.length > 0) unsteady = changed;
      earlier = drafts;
      await sleep(PAUSE_MS * count);
    }
    const [{ label }] = unsteady;
    const reason = `${unsteady.length > 1 ? `${label} or another of the files` : label} keeps changing, so nothing was written.`;
    throw new KeyholeError('write_failed', reason, 'Try again when it is at rest.');
  });
}

/** Every call takes its locks in one order, so that no two wait for each other. */
function withLocks<T>({ workspace, signal }: Call, files: FileRef[], task: () => Promise<T>): Promise<T> {
  const sorted = files.toSorted((a, b) => (a.key < b.key ? -1 : 1));
  const from = (index: number): Promise<T> =>
    index < sorted.length ? workspace.exclusive(sorted[index], () => from(index + 1), signal) : task();
  return from(0);
}

async function write<D extends NotedDraft>(
  call: Call,
  files: FileRef[],
  drafts: D[],
  options: WriteOptions,
): Promise<Written<D>[] | undefined> {
  const all = drafts.map((draft, index) => ({ file: files[index], draft, change: draft.change, edit: draft.edit }));
  const changes = all.filter(({ change }) => !changesNothing(change));
  if (changes.length > 0) await call.confirm?.(changes.map(({ file, edit }) => ({ file, edit })));
  throwIfCancelled(call.signal);
  const results = changes.length > 0 ? await call.workspace.writeIfUnchanged(changes, options) : [];
  if (!results) return undefined;

  const outcomes = all.map(async (one): Promise<Written<D>> => {
    const { file, draft, change } = one;
    const result = results[changes.indexOf(one)] as WriteResult | undefined;
    const real = result && change.action !== 'delete' && (await outcome(call, file, draft, result));
    return { ...draft, planned: draft.after, saved: !change.before.unsaved, undoable: false, ...result, ...real };
  });
  return Promise.all(outcomes);
}

/** Finds what the write came to, and records it. */
async function outcome(
  call: Call,
  file: FileRef,
  draft: NotedDraft,
  { afterSaveActions, saved }: WriteResult,
): Promise<Pick<Draft, 'after' | 'edit'>> {
  const { change, warnings = call.warnings } = draft;
  let { after, edit } = draft;
  if (afterSaveActions !== undefined) {
    after = Snapshot.ofText(afterSaveActions, after.encoding, !saved);
    edit = { ...edit, after: after.lines, hunks: changedLines(edit.before, after.lines), touched: undefined };
  }
  // The edit has landed, so a file that cannot be read back must not turn it into a failure.
  const now = await call.workspace.read(file, EDIT_LIMIT).catch(() => after);
  if (now.rev === after.rev) after = now;
  else if (now.stored && now.encoding !== after.encoding && now.stored.bytes.equals(bytesAfter(change))) {
    warnings.add(`Written as ${after.encoding}, but the bytes now read as other text, in ${now.encoding}.`);
    after = now;
  } else if (toLf(now.text) === toLf(after.text)) {
    // An editor gives new lines the ending of its buffer.
    [after, edit] = [now, { ...edit, after: now.lines }];
  } else {
    warnings.add(`The user or another program has changed the file since. This rev is from just before that.`);
  }
  for (const warning of after.warnings) warnings.add(warning);
  call.revisions.remember(file.key, after.rev, after.text);
  if (isChanged({ edit })) call.revisions.recordEdit(file.key, edit);
  return { after, edit };
}
