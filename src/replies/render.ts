import type { PastEdit } from '../history/past-edit';
import type { LineRange } from '../text/ranges';
import type { LineSource } from '../text/source';
import type { FileRef } from '../workspace/workspace';

/** What a reply showed of one file, or did to it. */
export interface ShownFile {
  file: FileRef;
  source: LineSource;
  ranges: LineRange[];
  /** Present if the file was changed. */
  edit?: PastEdit;
}

/** A finished reply. `files` leaves out those that were only scanned. */
export interface Rendered {
  text: string;
  json: Record<string, unknown>;
  files: ShownFile[];
  /** The arguments, besides `path`, that continue a cut reply. */
  next?: Record<string, unknown>;
}
