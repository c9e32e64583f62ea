import type { Splice } from './edit/splice';
import type { Language } from './language';
import type { Dependencies, Outline } from './outline/model';
import type { Settings } from './settings';
import type { Matches, MatchRequest } from './text/matching';
import type { Snapshot } from './text/snapshot';
import type { LineSource } from './text/source';

/** A file that exists and has passed the access rule. */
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
}

export interface Change {
  before: Snapshot;
  /** Sorted and disjoint, in offsets of `before`. */
  splices: Splice[];
  text: string;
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

export interface SourceText {
  /** Texts with one key are taken for revisions of one file, and reparsed incrementally. */
  key: string;
  language: string;
  rev: string;
  text: string;
  /** Addresses or ranges whose symbols a partial outline must have. Each focus has a `rev` of its own. */
  focus?: string[];
}

/** All work that could hang or crash. Symbols are indexes into the outline of the same text. */
export interface Analyzer {
  readonly languages: readonly Language[];
  outline(source: SourceText, signal?: AbortSignal): Promise<Outline>;
  dependencies(source: SourceText, symbols: number[], signal?: AbortSignal): Promise<Dependencies[]>;
  /** What `symbols` use, then what those use, and so on: nearest first. */
  helpers(source: SourceText, symbols: number[], signal?: AbortSignal): Promise<Helper[]>;
  /** The `candidates` that match `query`, best first. */
  rank(source: SourceText, query: string, candidates: number[], signal?: AbortSignal): Promise<number[]>;
  match(request: MatchRequest, signal?: AbortSignal): Promise<Matches>;
  /** Exact o200k tokens, or an estimate once the count is far past `cap`. */
  countTokens(text: string, cap: number, signal?: AbortSignal): Promise<number>;
}

export interface Helper {
  symbol: number;
  /** The one of the asked-for symbols that leads to it. */
  root: number;
}
