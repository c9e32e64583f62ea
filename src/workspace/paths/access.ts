import { homedir } from 'node:os';
import { KeyholeError } from '../../base/errors';
import type { Settings } from '../settings';
import { excludingGlob } from './exclusion';
import { DISK, type Folder, foldName, type Location, realLocation, relativePath } from './volume';

/** The one access rule, with the folders as they are for one call. */
export class Access {
  private constructor(
    readonly folders: Folder[],
    private readonly realFolders: Folder[],
    private readonly extraRoots: Location[],
    private readonly exclude: string[][],
  ) {}

  static async of(folders: Folder[], settings: Settings): Promise<Access> {
    const [realFolders, realExtra] = await Promise.all([
      Promise.all(folders.map(realLocation)),
      Promise.all(extraRootsOf(settings).map(realLocation)),
    ]);
    return new Access(folders, realFolders, realExtra, settings.exclude);
  }

  /** The innermost workspace folder that holds a real location. */
  folderOf(real: Location): Folder | undefined {
    return this.realFolders
      .filter((folder) => relativePath(folder, real) !== undefined)
      .sort((a, b) => b.path.length - a.path.length)[0];
  }

  /** Spells a file's path as it is stored, where the file system took another letter case or Unicode form for it. */
  async asStored(named: Location, real: Location): Promise<Location> {
    const { volume } = named;
    // A folder may itself be a link, and keeps the name by which it was opened.
    const throughFolders = this.realFolders.flatMap((folder, index) => {
      const relative = relativePath(folder, real);
      return relative === undefined ? [] : volume.paths.join(this.folders[index].path, relative);
    });
    const path = [...throughFolders, real.path].find((path) => foldName(path) === foldName(named.path));
    return { volume, path: path ?? (await this.spellByListing(named)) };
  }

  /** A link's own name is not in the real path, so only its folder can tell how it is spelled. */
  private async spellByListing({ volume, path }: Location): Promise<string> {
    const root = this.folders.find((folder) => foldName(folder.path) === foldName(path));
    const [parent, given] = [volume.paths.dirname(path), volume.paths.basename(path)];
    if (root || parent === path) return root?.path ?? path;
    const names = (await volume.list(parent)).map(({ name }) => name);
    const name = names.includes(given) ? given : names.find((other) => foldName(other) === foldName(given));
    return volume.paths.join(await this.spellByListing({ volume, path: parent }), name ?? given);
  }

  isUnderRoot(real: Location): boolean {
    return [...this.realFolders, ...this.extraRoots].some((root) => relativePath(root, real) !== undefined);
  }

  /** The folders that exclusions are relative to. */
  get roots(): Location[] {
    return [...this.folders, ...this.realFolders, ...this.extraRoots];
  }

  excludedBy(location: Location): string | undefined {
    return excludingGlob(
      this.exclude,
      this.roots.flatMap((root) => relativePath(root, location) ?? []),
      location.path,
    );
  }

  /** Both names count, so a link can neither reach an excluded file nor lend one its own name. */
  exclusionError(shown: string, ...locations: Location[]): KeyholeError | undefined {
    const glob = locations.map((location) => this.excludedBy(location)).find(Boolean);
    if (!glob) return undefined;
    const ask = 'Ask the user for what you need from it.';
    return new KeyholeError('denied', `${shown} is excluded by "${glob}".`, {
      agent: `That is in keyhole.exclude. ${ask}`,
      standalone: `See --exclude. ${ask}`,
      person: 'That is in keyhole.exclude.',
    });
  }

  /** Whether a suggestion may name it: it exists, and a read of it would not be denied. */
  async maySuggest(named: Location): Promise<boolean> {
    const real = await realLocation(named);
    const isAllowed = this.isUnderRoot(real) && !this.excludedBy(named) && !this.excludedBy(real);
    return isAllowed && !!(await real.volume.kindOf(real.path));
  }
}

export function extraRootsOf({ extraRoots }: Settings): Location[] {
  const paths = extraRoots.map(expandHome).filter((path) => DISK.paths.isAbsolute(path));
  return paths.map((path) => ({ volume: DISK, path }));
}

export function outsideError(shown: string): KeyholeError {
  return new KeyholeError('denied', `${shown} lies outside the workspace.`, {
    agent: 'Give a path inside it, or the user can open it in an editor tab, or add its folder to keyhole.extraRoots.',
    standalone: 'Give a path inside it, or the user can add its folder with --extra-root.',
  });
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, homedir);
}
