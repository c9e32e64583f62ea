import type { Change } from '../text/bytes';
import type { Snapshot } from '../text/snapshot';
import type { LineSource } from '../text/source';
import type { Settings } from './settings';

/** A file that has passed the access rule. */
export interface FileRef {
  /** The same for every spelling of the path, and every link to the file. */
  key: string;
  uri: string;
  /** How replies name the file. It resolves to the file again. */
  label: string;
  name: string;
  insideWorkspace: boolean;
  /** What an editor that has the file open takes its language to be. */
  editorLanguage?: string;
  warnings: string[];
  /** Only for a path that was resolved in order to create it. */
  isMissing?: boolean;
}

export interface FileChange<File extends FileRef = FileRef> {
  file: File;
  change: Change;
}

export interface WriteOptions {
  /** The file must end up as planned, whatever an editor's save actions make of it. */
  exact?: boolean;
}

export interface WriteResult {
  saved: boolean;
  undoable: boolean;
  /** The text after save actions, such as a formatter, if they changed it. It never holds the user's typing. */
  afterSaveActions?: string;
}

/** Where files come from and go to. */
export interface Workspace<File extends FileRef = FileRef> {
  settings(): Settings;
  resolve(path: string, intent: 'read' | 'write' | 'create'): Promise<File>;
  /** The current text. Refuses, unread, a file over `limit.bytes`. */
  read(file: File, limit: SizeLimit): Promise<Snapshot>;
  /** The current lines of a file of any size. */
  stream(file: File, signal?: AbortSignal): Promise<LineSource>;
  /** Runs `task` while no other edit of the file runs. */
  exclusive<T>(file: File, task: () => Promise<T>, signal?: AbortSignal): Promise<T>;
  /** Changes all the files or none. Gives `undefined`, with none changed, if one no longer holds its `before`. */
  writeIfUnchanged(changes: FileChange<File>[], options: WriteOptions): Promise<WriteResult[] | undefined>;
}

export interface SizeLimit {
  bytes: number;
  /** What the limit is for, as in "too large to parse". */
  purpose: string;
}
