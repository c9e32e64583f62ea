// The worker's side of a scan. It reads the disk synchronously, which is several times faster for many small files.
import { isAscii } from 'node:buffer';
import fs from 'node:fs';
import vm from 'node:vm';
import { LIMITS } from '../../base/limits';
import { detectEncoding } from '../../text/detect-encoding';
import { isNotebookName } from '../../text/notebook';
import { sourceText } from '../../text/source-view';
import { type FileMatches, type Query, QueryMatcher } from './matching';
import { refuseLarge, skipReason, textOf } from './reading';
import type { WalkedFiles } from './walk';

/** A path on disk, or what the host has already read. */
export type ScanInput = string | { name: string; text: string } | { name: string; bytes: Uint8Array };

export interface ScanBatch {
  query: Query;
  files: ScanInput[];
  /** The user's `files.encoding`. */
  encoding?: string;
  stallSeconds: number;
}

export interface BatchResult {
  /** How many of the files were dealt with. A slow batch returns early, so that the host can report or give up. */
  done: number;
  matches: [index: number, FileMatches][];
  skipped: [index: number, reason: string][];
}

const BATCH_MS = 200;
/** Most files take one read of this size. A larger one is read on only if its start is text. */
const HEAD_BYTES = 256 * 1024;
/** Every file is read into this. Only the pages that get written take memory. */
const buffer = Buffer.allocUnsafeSlow(LIMITS.parseBytes + 1);
const SNIFFED_BYTES = 16_384;
/** Most binary files have this, and are spared the guess at their encoding. */
const NEVER_IN_TEXT = Buffer.alloc(4);
const runTask = new vm.Script('task()');
const context = vm.createContext();

export const DISK_FILES: WalkedFiles = {
  list: (folder) =>
    fs.readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'other',
    })),
  readText(file) {
    try {
      // As git does, this follows no link, which could lead out of the workspace or to a pipe.
      return fs.lstatSync(file).isFile() ? textOf(fs.readFileSync(file)) : undefined;
    } catch {
      return undefined;
    }
  },
};

export function searchFiles({ query, files, encoding, stallSeconds }: ScanBatch): BatchResult {
  const matcher = new QueryMatcher(query);
  const result: BatchResult = { done: 0, matches: [], skipped: [] };
  const until = Date.now() + BATCH_MS;
  context.task = (): void => {
    for (; result.done < files.length && (result.done === 0 || Date.now() < until); result.done++) {
      try {
        const matches = searchFile(files[result.done], matcher, encoding);
        if (matches) result.matches.push([result.done, matches]);
      } catch (error) {
        const reason = skipReason(error);
        if (reason) result.skipped.push([result.done, reason]);
      }
    }
  };
  try {
    // Only a script can be stopped without ending the thread, and so at the cost of one file.
    runTask.runInContext(context, { timeout: stallSeconds * 1000 + BATCH_MS });
  } catch {
    if (result.done < files.length) result.skipped.push([result.done++, `timed out after ${stallSeconds} s`]);
  }
  return result;
}

function searchFile(file: ScanInput, matcher: QueryMatcher, encoding?: string): FileMatches | undefined {
  const name = typeof file === 'string' ? file : file.name;
  if (typeof file !== 'string' && 'text' in file) return matcher.summary(sourceText(name, file.text));
  const bytes = typeof file === 'string' ? readUnlessBinary(file, encoding) : Buffer.from(file.bytes);
  if (!bytes || isSurelyBinary(bytes)) return undefined;
  // But for UTF-16, which has NULs, every encoding spells ASCII the same.
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) {
    if (!matcher.mayMatchWide(bytes)) return undefined;
  } else if (!isNotebookName(name)) {
    if (!matcher.mayMatch(bytes)) return undefined;
    if (isAscii(bytes)) return matcher.summary(bytes.toString('latin1'));
  }
  const text = textOf(bytes, encoding);
  return text === undefined ? undefined : matcher.summary(sourceText(name, text));
}

function isSurelyBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, SNIFFED_BYTES).includes(NEVER_IN_TEXT);
}

function readUnlessBinary(path: string, encoding?: string): Buffer | undefined {
  // Without O_NONBLOCK, a pipe that has taken the file's place would block the open for good.
  const fd = fs.openSync(path, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0));
  try {
    const head = readUpTo(fd, 0, HEAD_BYTES);
    if (head.length < HEAD_BYTES) return head;
    if (isSurelyBinary(head)) return undefined;
    const { size } = fs.fstatSync(fd);
    // Only text is worth a note that it was too large.
    if (size > LIMITS.parseBytes && head.includes(0) && !detectEncoding(head, encoding, true)) return undefined;
    refuseLarge(size);
    const whole = readUpTo(fd, HEAD_BYTES, buffer.length);
    // It may have grown meanwhile.
    refuseLarge(whole.length);
    return whole;
  } finally {
    fs.closeSync(fd);
  }
}

function readUpTo(fd: number, filled: number, most: number): Buffer {
  let length = filled;
  for (let read = -1; read !== 0 && length < most; length += read) {
    read = fs.readSync(fd, buffer, length, most - length, null);
  }
  return buffer.subarray(0, length);
}
