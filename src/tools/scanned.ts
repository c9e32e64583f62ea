// What the tools that scan many files share.
import { KeyholeError, throwIfCancelled } from '../base/errors';
import type { Outlined } from '../outline/analyzer';
import type { Snapshot } from '../text/snapshot';
import { sourceView } from '../text/source-view';
import type { FileSet, WalkedFile } from '../workspace/scan/file-set';
import { skipReason } from '../workspace/scan/reading';
import type { FileRef } from '../workspace/workspace';
import { flag } from './arguments/types';
import { outlineToRead, PARSE_LIMIT } from './open';
import type { Call } from './tool';

/** A file that a scan found and has now read. */
export interface ScannedFile {
  file: FileRef;
  source: Snapshot;
  /** Absent until it is parsed, and if it cannot be. */
  outlined?: Outlined;
}

export const INCLUDE_IGNORED = flag().optional();

export function openFileSet(
  call: Call,
  path: string | undefined,
  includeIgnored?: boolean,
): Promise<FileSet | undefined> {
  return call.scanner.open(path, { includeIgnored, signal: call.signal, onProgress: call.onProgress });
}

/** The same call, with its parses kept apart from those of the files that the agent is working on. */
export function inBatch(call: Call): Call {
  return { ...call, analyzer: call.analyzer.batch };
}

/** A file that has gone, or cannot be read, costs the call only itself. */
export async function readScanned(
  call: Call,
  files: Pick<FileSet, 'skip'>,
  walked: WalkedFile,
): Promise<ScannedFile | undefined> {
  throwIfCancelled(call.signal);
  const file = walked.ref();
  try {
    return { file, source: sourceView(file.name, await call.workspace.read(file, PARSE_LIMIT)) };
  } catch (error) {
    if (!(error instanceof KeyholeError)) throw error;
    files.skip(file.label, skipReason(error));
    return undefined;
  }
}

/** Gives the reason if the parser failed on the file. */
export async function parseScanned(
  call: Call,
  scanned: ScannedFile,
  focus: string[] = [],
): Promise<string | undefined> {
  try {
    scanned.outlined = await outlineToRead(inBatch(call), scanned.file, scanned.source, focus);
    return undefined;
  } catch (error) {
    if (!(error instanceof KeyholeError) || error.code === 'cancelled') throw error;
    return error.code === 'timeout' ? 'parsing timed out' : 'could not be parsed';
  }
}
