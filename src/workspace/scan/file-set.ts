import { throwIfCancelled } from '../../base/errors';
import { formatCount, plural } from '../../text/strings';
import type { Access } from '../paths/access';
import { labelOf } from '../paths/readings';
import type { LocatedFile } from '../paths/resolver';
import { DISK, type Location, realLocation, relativePath } from '../paths/volume';
import type { FileRef } from '../workspace';
import type { FileMatches, Query } from './matching';
import { refuseLarge, skipReason, textOf } from './reading';
import type { ScanHost, ScanOptions, ScanWorker } from './scanner';
import { folderPath, type ScopeRoot, topOf } from './scope';
import type { ScanInput } from './search-files';
import { walk, type Walked, type WalkedFiles, type WalkPlan } from './walk';

export type ScanLimits = Record<'scanFiles' | 'scanSeconds', number>;

export interface Skipped {
  path: string;
  reason: string;
}

/** A file that a walk found, and that has passed the access rule. */
export interface WalkedFile {
  label: string;
  /** From the folder that was walked. */
  path: string;
  ref(): FileRef;
}

/** How much of what was asked for a scan has seen. */
export interface Coverage {
  files: number;
  skipped: Skipped[];
  /** Whether ignore rules left something out. */
  hasIgnored: boolean;
  /** Why the scan ended early, and how far it got. */
  stopped?: string;
}

interface Context extends ScanOptions {
  host: ScanHost;
  workers: ScanWorker[];
  limits: ScanLimits;
  access: Access;
}

/** The files of one root. They stay bare paths until they are needed, since there may be 200,000. */
interface Listing {
  root: ScopeRoot;
  /** What labels begin with. */
  prefix: string;
  paths: string[];
}

interface Batch {
  listing: Listing;
  paths: string[];
  /** That of its first file in the order of the walk. */
  place: number;
}

const FILES_PER_THREAD = 3000;
const DISK_BATCH = 400;
/** The host reads these itself, all at once. */
const VIRTUAL_BATCH = 32;

/** The files that one call may use. It walks once, however often it is searched. */
export class FileSet {
  readonly coverage: Coverage = { files: 0, skipped: [], hasIgnored: false };
  private readonly started = Date.now();
  private readonly linkTargets = new Map<string, Location>();
  private listings?: Promise<Listing[]>;

  constructor(
    private readonly context: Context,
    private readonly roots: ScopeRoot[],
    private readonly isWholeWorkspace: boolean,
  ) {}

  get isOverdue(): boolean {
    return Date.now() - this.started > this.context.limits.scanSeconds * 1000;
  }

  async files(): Promise<WalkedFile[]> {
    return (await this.listed()).flatMap((listing) => listing.paths.map((path) => this.fileAt(listing, path)));
  }

  /** The files that match, in the order of the walk. */
  async search(query: Query): Promise<{ file: WalkedFile; matches: FileMatches }[]> {
    const { workers, host, signal, onProgress, limits } = this.context;
    const [listings, unsaved] = await Promise.all([this.listed(), this.unsavedTexts()]);
    const waiting = listings.flatMap(batchesOf);
    const found: { place: number; file: WalkedFile; matches: FileMatches }[] = [];
    let searched = 0;
    const progress = (): string => `${formatCount(searched)} of ${plural(this.coverage.files, 'file')}`;
    const work = async (worker: ScanWorker): Promise<void> => {
      while (waiting.length > 0 && !(searched > 0 && this.isOverdue)) {
        const { listing, paths, place } = waiting.shift() as Batch;
        const files = await this.inputsOf(listing, paths, unsaved);
        const request = {
          query,
          files,
          encoding: host.encodingIn?.(listing.root.named),
          stallSeconds: worker.stallSeconds,
        };
        const { done, matches, skipped } = await worker.call('search', [request], signal);
        for (const [at, inFile] of matches)
          found.push({ place: place + at, file: this.fileAt(listing, paths[at]), matches: inFile });
        for (const [at, reason] of skipped) this.skip(listing.prefix + paths[at], reason);
        if (done < paths.length) waiting.unshift({ listing, paths: paths.slice(done), place: place + done });
        searched += done;
        onProgress?.(`${progress()} searched`);
      }
    };
    // Another thread is worth its start only for a large workspace.
    await Promise.all(workers.slice(0, Math.ceil(this.coverage.files / FILES_PER_THREAD)).map(work));

    const [left] = waiting.sort((a, b) => a.place - b.place);
    if (left)
      this.coverage.stopped = `Stopped at the limit of ${limits.scanSeconds} s, after ${progress()}, before ${left.listing.prefix}${left.paths[0]}.`;
    return found.sort((a, b) => a.place - b.place);
  }

  skip(path: string, reason: string | undefined): void {
    const { skipped } = this.coverage;
    if (reason && !skipped.some((known) => known.path === path)) skipped.push({ path, reason });
  }

  async children(): Promise<{ name: string; uri: string; isFolder: boolean }[]> {
    const [root] = this.roots;
    const walked = await this.walk(root, true);
    const { volume, path } = root.named;
    const entry = (isFolder: boolean) => (name: string) => ({
      name,
      isFolder,
      uri: volume.uri(volume.paths.join(path, name)),
    });
    const files = [...walked.files, ...(await this.allowedLinks(root, walked))].sort();
    return [...walked.folders.map(entry(true)), ...files.map(entry(false))];
  }

  private listed(): Promise<Listing[]> {
    return (this.listings ??= this.listAll());
  }

  private async listAll(): Promise<Listing[]> {
    const { coverage, roots } = this;
    const { access, limits, onProgress } = this.context;
    const listings: Listing[] = [];
    onProgress?.('Listing files');
    for (const root of roots) {
      const walked = await this.walk(root, false);
      const prefix = await prefixOf(access, root.named);
      // A workspace folder inside another has a walk of its own.
      const inner = this.isWholeWorkspace ? roots.flatMap(({ real }) => relativePath(root.real, real) || []) : [];
      const paths = [...walked.files, ...(await this.allowedLinks(root, walked))].filter(
        (path) => !inner.some((folder) => path.startsWith(`${folder}/`)),
      );
      listings.push({ root, prefix, paths });
      coverage.files += paths.length;
      coverage.hasIgnored ||= walked.hasIgnored;
      for (const folder of walked.unreadable) this.skip(prefix + folder || '.', 'unreadable folder');
      if (walked.stoppedAt === undefined) continue;
      const limit =
        walked.files.length >= limits.scanFiles - (coverage.files - paths.length)
          ? plural(limits.scanFiles, 'file')
          : 'time';
      coverage.stopped = `Stopped listing files at the limit of ${limit}, in ${prefix + walked.stoppedAt || 'the top folder'}.`;
      break;
    }
    return listings;
  }

  private async walk(root: ScopeRoot, isShallow: boolean): Promise<Walked> {
    const { host, workers, access, limits, includeIgnored = false, signal } = this.context;
    const { named, real, glob } = root;
    const { volume } = real;
    const folder = access.folderOf(real);
    const fromFolder = folder && relativePath(folder, real);
    const plan: WalkPlan = {
      top: folderPath(await topOf(access, root)),
      start: folderPath(real),
      glob,
      hidden: host.hiddenIn && { globs: host.hiddenIn(named), prefix: fromFolder ? `${fromFolder}/` : '' },
      includeIgnored,
      access: {
        exclude: host.settings().exclude,
        roots: [...new Set(access.roots.filter((one) => one.volume === volume).map(folderPath))],
        starts: [...new Set([named, real].map(folderPath))],
      },
      isShallow,
      maxFiles: limits.scanFiles - this.coverage.files,
      // The other half of the time is for reading what was found.
      deadline: this.started + limits.scanSeconds * 500,
    };
    const { virtual } = host;
    if (volume === DISK || !virtual) return workers[0].call('walk', [plan], signal);
    const storage: WalkedFiles = {
      list: async (path) => (signal?.aborted ? [] : virtual.list({ volume, path: volume.paths.resolve(path) })),
      readText: (path) =>
        virtual.read({ volume, path }).then(
          (bytes) => textOf(Buffer.from(bytes)),
          () => undefined,
        ),
    };
    const walked = await walk(storage, plan);
    throwIfCancelled(signal);
    return walked;
  }

  /** The links to files that the access rule allows, and that the walk has not found under their own names. */
  private async allowedLinks(root: ScopeRoot, { files, links }: Walked): Promise<string[]> {
    const { access } = this.context;
    const { volume } = root.real;
    const known = new Set(links.length > 0 ? files : []);
    const allowed: string[] = [];
    for (const link of links) {
      const real = await realLocation({ volume, path: volume.paths.join(root.real.path, link) });
      const inRoot = relativePath(root.real, real);
      if ((inRoot !== link && known.has(inRoot ?? '')) || !access.isUnderRoot(real) || access.excludedBy(real))
        continue;
      if ((await volume.kindOf(real.path)) !== 'file') continue;
      allowed.push(link);
      this.linkTargets.set(folderPath(root.real) + link, real);
    }
    return allowed;
  }

  private realOf({ real }: ScopeRoot, path: string): Location {
    return (
      this.linkTargets.get(folderPath(real) + path) ?? {
        volume: real.volume,
        path: real.volume.paths.join(real.path, path),
      }
    );
  }

  private fileAt({ root, prefix }: Listing, path: string): WalkedFile {
    const label = prefix + path;
    const ref = (): LocatedFile => {
      const real = this.realOf(root, path);
      const { volume } = real;
      return {
        key: volume.uri(real.path),
        uri: volume.uri(volume.paths.join(root.named.path, path)),
        label,
        name: path.slice(path.lastIndexOf('/') + 1),
        insideWorkspace: !!this.context.access.folderOf(real),
        warnings: [],
        real,
      };
    };
    return { label, path, ref };
  }

  /** By the URI of the real file. */
  private async unsavedTexts(): Promise<Map<string, () => string>> {
    const texts = new Map<string, () => string>();
    for (const unsaved of this.context.host.unsavedFiles?.() ?? []) {
      const { volume, path } = await realLocation(unsaved.location);
      texts.set(folderPath({ volume, path }) + volume.uri('/'), () => unsaved.text());
    }
    return texts;
  }

  private async inputsOf(
    { root, prefix }: Listing,
    paths: string[],
    unsaved: Map<string, () => string>,
  ): Promise<ScanInput[]> {
    const { virtual } = this.context.host;
    const { volume } = root.real;
    const [start, top] = [folderPath(root.real), volume.uri('/')];
    const bufferOf = (name: string): ScanInput | undefined => {
      if (unsaved.size === 0) return undefined;
      const target = this.linkTargets.get(start + name);
      const text = unsaved.get((target ? folderPath(target) : `${start}${name}/`) + top)?.();
      return text === undefined ? undefined : { name, text };
    };
    if (volume === DISK || !virtual) return paths.map((name) => bufferOf(name) ?? start + name);
    const read = async (name: string): Promise<ScanInput> => {
      try {
        const file = this.realOf(root, name);
        refuseLarge(await virtual.size(file));
        return { name, bytes: await virtual.read(file) };
      } catch (error) {
        this.skip(prefix + name, skipReason(error));
        return { name, text: '' };
      }
    };
    return Promise.all(paths.map(async (name) => bufferOf(name) ?? read(name)));
  }
}

function batchesOf(listing: Listing, index: number, all: Listing[]): Batch[] {
  const before = all.slice(0, index).reduce((sum, { paths }) => sum + paths.length, 0);
  const size = listing.root.real.volume === DISK ? DISK_BATCH : VIRTUAL_BATCH;
  return Array.from({ length: Math.ceil(listing.paths.length / size) }, (_, at) => ({
    listing,
    paths: listing.paths.slice(at * size, (at + 1) * size),
    place: before + at * size,
  }));
}

/** What the labels of a folder's files begin with. */
async function prefixOf({ folders }: Access, { volume, path }: Location): Promise<string> {
  const label = await labelOf(folders, { volume, path: volume.paths.join(path, '_') });
  return label.slice(0, -1);
}
