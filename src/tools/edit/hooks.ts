import type { PastEdit } from '../../history/past-edit';
import type { FileRef } from '../../workspace/workspace';

/** How a host takes part in an edit. */
export interface EditHooks {
  /** Called before each attempt to write an edit. It throws to refuse. */
  approve?: (file: FileRef, edit: PastEdit) => Promise<void>;
}
