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

export interface WriteResult {
  saved: boolean;
  undoable: boolean;
}

/** Where files come from and go to. */
export interface Workspace<File extends FileRef = FileRef> {
  settings(): Settings;
  resolve(path: string, intent: 'read' | 'write'): Promise<File>;
  /** The current text. Refuses, unread, a file over `limit.bytes`. */
  read(file: File, limit: SizeLimit): Promise<Snapshot>;
  /** The current lines of a file of any size. */
  stream(file: File, signal?: AbortSignal): Promise<LineSource>;
  /** Runs `task` while no other edit of the file runs. */
  exclusive<T>(file: File, task: () => Promise<T>, signal?: AbortSignal): Promise<T>;
  /** Writes nothing, and gives `undefined`, if the file no longer holds `change.before`. */
  writeIfUnchanged(file: File, change: Change): Promise<WriteResult | undefined>;
}

export interface SizeLimit {
  bytes: number;
  /** What the limit is for, as in "too large to parse". */
  purpose: string;
}
