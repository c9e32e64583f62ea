import { checkEncodable, hasInvalidBytes } from '../../core/edit/bytes';
import type { Edit } from '../../core/edit/edit';
import { PlainText } from '../../core/edit/endings';
import type { PastEdit } from '../../core/edit/revert';
import { applySplices, hunksOf, type Splice } from '../../core/edit/splice';
import { orderTargets, type Target } from '../../core/edit/targets';
import { KeyholeError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { Change, FileRef } from '../../core/ports';
import { Snapshot } from '../../core/text/snapshot';
import { EDIT_LIMIT, readWhole } from '../shared/open';
import type { Call } from '../tool';
import { Locator, type Place } from './locator';
import { type EditInput, forEdit } from './request';
import { splicesOf } from './splices';
import { staleError } from './stale';
import { guardSyntax } from './syntax';

/** A change that is ready to be written. */
export interface Draft {
  change: Change;
  after: Snapshot;
  edit: PastEdit;
}

export interface Plan extends Draft {
  replacements: number;
  /** Whether targets were carried over from an older revision. */
  retried: boolean;
}

/** Works out, against the file as it is now, exactly what the edits would change. It writes nothing. */
export async function planEdits(call: Call, file: FileRef, edits: Edit[], input: EditInput): Promise<Plan> {
  const before = await readWhole(call, file, EDIT_LIMIT);
  const locator = new Locator(call, file, before, input.rev);
  const places: Place[] = [];
  for (const [position, edit] of edits.entries()) {
    const locate = (): Place | Promise<Place> =>
      edit.form === 'text' ? {} : edit.form === 'lines' ? locator.lines(edit) : locator.symbol(edit);
    places.push(await forEdit(position, edits.length, locate));
  }
  if (places.some(({ doubt }) => doubt)) throw await staleError(call, before, places);

  const plain = new PlainText(before.lines);
  const texts = { current: before.lines, plain, versions: [...new Set([before.lines, locator.base ?? before.lines])] };
  const targets: Target[][] = [];
  for (const [position, edit] of edits.entries()) {
    const splices = await forEdit(position, edits.length, () => splicesOf(call, edit, places[position], texts));
    targets.push(splices.map((splice) => ({ ...splice, edit: position + 1 })));
  }
  const ordered = orderTargets(targets.flat(), plain.lines);
  const draft = draftOf(before, plain.restore(ordered));
  if (!input.allow_syntax_errors) await guardSyntax(call, file, before, draft.after, draft.change.splices);
  return {
    ...draft,
    replacements: ordered.length,
    retried: !locator.isCurrent && edits.some(({ form }) => form !== 'text'),
  };
}

export function draftOf(before: Snapshot, splices: Splice[]): Draft {
  const length = splices.reduce((sum, { start, end, text }) => sum + text.length - (end - start), before.text.length);
  if (length > LIMITS.editBytes)
    throw new KeyholeError('too_large', 'The result would be over the 50 MB limit for editing. Make a smaller edit.');
  for (const { text } of splices) checkEncodable(text, before.encoding);
  const text = applySplices(before.text, splices);
  const after = Snapshot.ofText(text, before.encoding, before.unsaved);
  return {
    change: { before, splices, text },
    after,
    edit: {
      before: before.lines,
      after: after.lines,
      hunks: hunksOf(before.lines, after.lines, splices),
      hadInvalidBytes: hasInvalidBytes(before),
    },
  };
}
