import { homedir } from 'node:os';
import nodePath from 'node:path';
import { KeyholeError } from '../../base/errors';
import type { Settings } from '../settings';
import { excludingGlob } from './exclusion';
import { DISK, type Folder, type Location, realLocation, relativePath } from './volume';

/** The one access rule, with the folders as they are for one call. */
export class Access {
  private constructor(
    readonly folders: Folder[],
    private readonly realFolders: Folder[],
    private readonly extraRoots: Location[],
    private readonly exclude: string[][],
  ) {}

  static async of(folders: Folder[], { extraRoots, exclude }: Settings): Promise<Access> {
    const extra = extraRoots.map(expandHome).filter((path) => nodePath.isAbsolute(path));
    const [realFolders, realExtra] = await Promise.all([
      Promise.all(folders.map(realLocation)),
      Promise.all(extra.map((path) => realLocation({ volume: DISK, path }))),
    ]);
    return new Access(folders, realFolders, realExtra, exclude);
  }

  /** The innermost workspace folder that holds a real location. */
  folderOf(real: Location): Folder | undefined {
    return this.realFolders
      .filter((folder) => relativePath(folder, real) !== undefined)
      .sort((a, b) => b.path.length - a.path.length)[0];
  }

  isUnderRoot(real: Location): boolean {
    return [...this.realFolders, ...this.extraRoots].some((root) => relativePath(root, real) !== undefined);
  }

  excludedBy(location: Location): string | undefined {
    const roots = [...this.folders, ...this.realFolders, ...this.extraRoots];
    return excludingGlob(
      this.exclude,
      roots.flatMap((root) => relativePath(root, location) ?? []),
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

export function outsideError(shown: string): KeyholeError {
  return new KeyholeError('denied', `${shown} lies outside the workspace.`, {
    agent: 'Give a path inside it, or the user can open it in an editor tab, or add its folder to keyhole.extraRoots.',
    standalone: 'Give a path inside it, or the user can add its folder with --extra-root.',
  });
}

export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, homedir);
}
