import { KeyholeError } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import type { PastEdit } from '../../history/past-edit';
import { aroundStandIns, type Change, checkEncodable, hasInvalidBytes, writesStandIn } from '../../text/bytes';
import type { Hunk } from '../../text/hunks';
import { Snapshot } from '../../text/snapshot';
import { applySplices, hunksOf, type Splice } from '../../text/splices';

/** A change that is ready to be written. */
export interface Draft {
  change: Change;
  after: Snapshot;
  edit: PastEdit;
  /** The lines that its targets reach, where they are known exactly. */
  touched?: Hunk[];
}

export function draftOf(before: Snapshot, wanted: Splice[]): Draft {
  const growth = wanted.reduce((sum, { start, end, text }) => sum + text.length - (end - start), 0);
  if (before.text.length + growth > LIMITS.editBytes)
    throw new KeyholeError(
      'too_large',
      'The result would be over the 50 MB limit for editing.',
      'Make a smaller edit.',
    );
  const hadInvalidBytes = hasInvalidBytes(before);
  const splices = hadInvalidBytes ? aroundStandIns(before.text, wanted) : wanted;
  if (hadInvalidBytes && writesStandIn(splices)) {
    throw new KeyholeError(
      'unsupported',
      `Here \ufffd stands for bytes that are not valid ${before.encoding}, which cannot be moved or copied.`,
      'Edit the text around it.',
    );
  }
  for (const text of new Set(splices.map((splice) => splice.text))) checkEncodable(text, before.encoding);

  const text = applySplices(before.text, splices);
  const after = Snapshot.ofText(text, before.encoding, before.unsaved);
  const hunks = hunksOf(before.lines, after.lines, splices);
  const edit = { before: before.lines, after: after.lines, hunks, encoding: before.stored?.encoding, hadInvalidBytes };
  return { change: { before, splices, text }, after, edit };
}
