import type { Encoding } from '../text/encoding';
import type { Hunk } from '../text/hunks';
import type { Lines } from '../text/lines';

export interface PastEdit {
  before: Lines;
  after: Lines;
  hunks: Hunk[];
  /** How the file was stored, unless it had unsaved changes. */
  encoding?: Encoding;
  /** Whether the file held bytes that are invalid in its encoding, and so are not in `before`. */
  hadInvalidBytes?: boolean;
}
