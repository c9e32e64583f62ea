import type { PastEdit } from '../../history/past-edit';
import type { EditorError } from '../../replies/edit';
import type { FileRef } from '../../workspace/workspace';

export interface FileEdit {
  file: FileRef;
  edit: PastEdit;
}

/** How a host takes part in an edit. */
export interface EditHooks {
  /** Called with all the files that would change, before each attempt to write them. It throws to refuse. */
  confirm?: (edits: FileEdit[]) => Promise<void>;
  /** Called just before the write. What it returns is called after a write that succeeded, outside the locks. */
  watchErrors?: (files: FileRef[]) => ErrorWatch;
}

/** Gives the editor's new errors by file key. It leaves out a file that the editor did not check. */
export type ErrorWatch = (edits: FileEdit[]) => Promise<Map<string, EditorError[]>>;
