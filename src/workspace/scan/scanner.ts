import { KeyholeError } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { ellipsize } from '../../text/strings';
import { Access } from '../paths/access';
import { readingsOf } from '../paths/readings';
import { existing, type PathHost, permitted } from '../paths/resolver';
import type { Location } from '../paths/volume';
import { FileSet, type ScanLimits } from './file-set';
import type { LinesRequest, MatchingLine, Query } from './matching';
import { rootsOf } from './scope';
import type { BatchResult, ScanBatch } from './search-files';
import type { FolderEntry, Walked, WalkPlan } from './walk';

/** What the scanning worker does. */
export type ScanMethods = {
  walk(plan: WalkPlan): Promise<Walked>;
  search(batch: ScanBatch): BatchResult;
  lines(request: LinesRequest): MatchingLine[];
};

export interface ScanWorker {
  readonly stallSeconds: number;
  call<Name extends keyof ScanMethods>(
    method: Name,
    args: Parameters<ScanMethods[Name]>,
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<ScanMethods[Name]>>>;
}

/** What an editor adds to the disk. */
export interface ScanHost extends PathHost {
  encodingIn?(folder: Location): string | undefined;
  /** The globs of `files.exclude` and `search.exclude`. */
  hiddenIn?(folder: Location): string[];
  unsavedFiles?(): { location: Location; text(): string }[];
  /** For volumes other than the disk. */
  virtual?: {
    list(folder: Location): Promise<FolderEntry[]>;
    size(file: Location): Promise<number>;
    read(file: Location): Promise<Uint8Array>;
  };
}

export interface ScanOptions {
  includeIgnored?: boolean;
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
}

/** Opens the parts of a workspace that calls name. It keeps nothing from one call to the next. */
export class Scanner {
  constructor(
    private readonly host: ScanHost,
    private readonly workers: ScanWorker[],
    private readonly limits: ScanLimits = LIMITS,
  ) {}

  /** The files under a folder or glob, or with no `path` in the whole workspace. `undefined` for any other path. */
  async open(path: string | undefined, options: ScanOptions = {}): Promise<FileSet | undefined> {
    const { host, workers, limits } = this;
    const access = await Access.of(host.folders(), host.settings());
    const roots = await rootsOf(host, access, path);
    return roots.length > 0 || path === undefined
      ? new FileSet({ host, workers, limits, access, ...options }, roots, path === undefined)
      : undefined;
  }

  /** Whether `path` is a file that the access rule allows. Unlike resolving it, this looks for no near paths. */
  async isFile(path: string): Promise<boolean> {
    const { host } = this;
    try {
      const access = await Access.of(host.folders(), host.settings());
      const found = await permitted(host, access, await existing(host, readingsOf(host, access.folders, path)), path);
      return found.length > 0 && (await found[0].real.volume.kindOf(found[0].real.path)) !== 'folder';
    } catch (error) {
      if (error instanceof KeyholeError) return false;
      throw error;
    }
  }

  /** One level of a folder, by the rules of a walk. */
  async list(path: string, signal?: AbortSignal): Promise<{ name: string; uri: string; isFolder: boolean }[]> {
    const files = await this.open(path, { signal });
    if (!files) throw new KeyholeError('not_found', `${ellipsize(path, 200)} is not a folder.`, 'Check the path.');
    return files.children();
  }

  /** Searches one text that the caller has already read. */
  async searchText(query: Query, name: string, text: string, signal?: AbortSignal): Promise<BatchResult> {
    return this.workers[0].call(
      'search',
      [{ query, files: [{ name, text }], stallSeconds: this.workers[0].stallSeconds }],
      signal,
    );
  }

  matchingLines(request: LinesRequest, signal?: AbortSignal): Promise<MatchingLine[]> {
    return this.workers[0].call('lines', [request], signal);
  }
}
