import { checkEncodable } from '../../core/edit/bytes';
import { aroundStandIns, hasInvalidBytes, writesStandIn } from '../../core/edit/invalid-bytes';
import type { PastEdit } from '../../core/edit/revert';
import { applySplices, hunksOf, type Splice } from '../../core/edit/splice';
import { KeyholeError } from '../../core/errors';
import { LIMITS } from '../../core/limits';
import type { Change } from '../../core/ports';
import type { Hunk } from '../../core/text/hunks';
import { Snapshot } from '../../core/text/snapshot';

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
    throw new KeyholeError('too_large', 'The result would be over the 50 MB limit for editing. Make a smaller edit.');
  const hadInvalidBytes = hasInvalidBytes(before);
  const splices = hadInvalidBytes ? aroundStandIns(before.text, wanted) : wanted;
  if (hadInvalidBytes && writesStandIn(splices)) {
    throw new KeyholeError(
      'unsupported',
      `Here \ufffd stands for bytes that are not valid ${before.encoding}, which cannot be moved or copied. Edit the text around it.`,
    );
  }
  for (const text of new Set(splices.map((splice) => splice.text))) checkEncodable(text, before.encoding);

  const text = applySplices(before.text, splices);
  const after = Snapshot.ofText(text, before.encoding, before.unsaved);
  return {
    change: { before, splices, text },
    after,
    edit: {
      before: before.lines,
      after: after.lines,
      hunks: hunksOf(before.lines, after.lines, splices),
      encoding: before.stored?.encoding,
      hadInvalidBytes,
    },
  };
}
