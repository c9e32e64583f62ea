import { KeyedQueue } from '../../base/queue';
import { bytesAfter, type Change } from '../../text/bytes';
import type { Snapshot } from '../../text/snapshot';
import type { LineSource } from '../../text/source';
import { type LocatedFile, type PathHost, resolvePath } from '../paths/resolver';
import type { Settings } from '../settings';
import type { SizeLimit, Workspace, WriteResult } from '../workspace';
import { writeError } from './errors';
import { withLock } from './lock';
import { DiskReader, type StoredFile } from './reader';
import { replaceBytes } from './writer';

export interface DiskHost extends PathHost {
  /** The encoding of files that do not declare one, if the user has set it. */
  encodingOf?(file: LocatedFile): string | undefined;
}

/** Files on this machine's disk, with no editor in between. */
export class DiskWorkspace implements Workspace<LocatedFile> {
  private readonly edits = new KeyedQueue();

  constructor(
    private readonly host: DiskHost,
    private readonly reader = new DiskReader(),
  ) {}

  settings(): Settings {
    return this.host.settings();
  }

  resolve(path: string, intent: 'read' | 'write'): Promise<LocatedFile> {
    return resolvePath(this.host, path, intent);
  }

  read(file: LocatedFile, limit: SizeLimit): Promise<Snapshot> {
    return this.reader.read(this.stored(file), limit);
  }

  stream(file: LocatedFile, signal?: AbortSignal): Promise<LineSource> {
    return this.reader.stream(this.stored(file), signal);
  }

  exclusive<T>(file: LocatedFile, task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return this.edits.run(file.key, () => withLock(file.real.path, file.label, task, signal), signal);
  }

  async writeIfUnchanged(file: LocatedFile, change: Change): Promise<WriteResult | undefined> {
    const expected = change.before.stored?.bytes;
    try {
      const isWritten = expected && (await replaceBytes(file.real.path, expected, bytesAfter(change)));
      return isWritten ? { saved: true, undoable: false } : undefined;
    } catch (error) {
      throw writeError(file.label, error);
    }
  }

  private stored(file: LocatedFile): StoredFile {
    return { path: file.real.path, label: file.label, encoding: this.host.encodingOf?.(file) };
  }
}
