import { readFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { Snapshot } from '../../../text/snapshot';
import { readFault, refuseOverLimit } from '../../../workspace/disk/errors';
import { snapshotOfBytes } from '../../../workspace/disk/reader';
import { checkRoom, checkWritable, replaceBytes } from '../../../workspace/disk/writer';
import type { LocatedFile } from '../../../workspace/paths/resolver';
import { DISK } from '../../../workspace/paths/volume';
import type { SizeLimit } from '../../../workspace/workspace';
import { uriOf } from './volumes';

/** The stored bytes of one file, on disk or in a virtual file system. */
export interface Storage {
  bytes(): Promise<Buffer>;
  /** Throws what saving `size` bytes would. */
  checkSave(size: number): Promise<void>;
  /** Tells whether the file still held `expected`. */
  replace(expected: Buffer, bytes: Buffer): Promise<boolean>;
}

export function storageOf({ real }: LocatedFile): Storage {
  if (real.volume === DISK) {
    return {
      bytes: () => readFile(real.path),
      checkSave: async (size) => checkRoom(real.path, size - (await checkWritable(real.path)).size),
      replace: (expected, bytes) => replaceBytes(real.path, expected, bytes),
    };
  }
  const { fs } = vscode.workspace;
  const uri = uriOf(real);
  const storage: Storage = {
    bytes: async () => Buffer.from(await fs.readFile(uri)),
    async checkSave() {
      const isReadOnly =
        !fs.isWritableFileSystem(uri.scheme) ||
        ((await fs.stat(uri)).permissions ?? 0) & vscode.FilePermission.Readonly;
      if (isReadOnly) throw vscode.FileSystemError.NoPermissions(uri);
    },
    async replace(expected, bytes) {
      if (!(await storage.bytes()).equals(expected)) return false;
      await fs.writeFile(uri, bytes);
      return true;
    },
  };
  return storage;
}

/** A virtual file system gives a file whole or not at all, so it cannot be streamed. */
export async function readVirtual(
  file: LocatedFile,
  limit: SizeLimit,
  encoding: string | undefined,
): Promise<Snapshot> {
  try {
    refuseOverLimit(file.label, (await vscode.workspace.fs.stat(uriOf(file.real))).size, limit);
    return snapshotOfBytes(await storageOf(file).bytes(), { label: file.label, encoding });
  } catch (error) {
    throw readFault(file.label, error);
  }
}
