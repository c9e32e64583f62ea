import { fileURLToPath } from 'node:url';
import { KeyholeError } from '../../core/errors';
import type { FileRef } from '../../core/ports';
import type { Settings } from '../../core/settings';
import { ellipsize } from '../../core/text/strings';
import { Access, expandHome, outsideError } from './access';
import { existingAncestor, lookAlikes, nearPaths } from './near-paths';
import { DISK, type Folder, type Location, realLocation, relativePath } from './volume';

export interface LocatedFile extends FileRef {
  /** Links resolved. */
  real: Location;
}

/** What a host knows about where files are. */
export interface PathHost {
  folders(): Folder[];
  settings(): Settings;
  /** Where a URI that is not `file:` points, if the host has such a file system. */
  locate?(uri: string): Location | undefined;
  isOpenInTab?(real: Location): Promise<boolean>;
  /** Whether the editor holds unsaved text for a file that is not, or no longer, stored. */
  hasBuffer?(location: Location): boolean;
}

const LONGEST_PATH = 4096;

/** Turns the `path` argument into a file, or says exactly why not. */
export async function resolvePath(host: PathHost, given: string, intent: 'read' | 'write'): Promise<LocatedFile> {
  const shown = ellipsize(given, 200);
  if (given.includes('\0') || given.length > LONGEST_PATH)
    throw new KeyholeError('bad_input', 'path is not a file path. Give one such as "src/cart.ts".');
  const access = await Access.of(host.folders(), host.settings());
  const readings = readingsOf(host, access.folders, given);
  const exists = async (location: Location): Promise<boolean> =>
    !!(await location.volume.kindOf(location.path)) || !!host.hasBuffer?.(location);

  const exact = (await Promise.all(readings.map((ways) => firstWhere(ways, exists)))).filter(
    (location) => location !== undefined,
  );
  const found = exact.length > 0 ? exact : (await Promise.all(readings.flat().map(lookAlikes))).flat();
  const byRealPath = new Map<string, { named: Location; real: Location }>();
  for (const named of found) {
    const real = await realLocation(named);
    if (access.isUnderRoot(real) || (await host.isOpenInTab?.(real)))
      byRealPath.set(real.volume.uri(real.path), { named, real });
  }
  if (found.length > 0 && byRealPath.size === 0) throw outsideError(shown);
  if (byRealPath.size === 0 || (exact.length === 0 && intent === 'write'))
    throw await notFound(access, shown, readings.flat(), found);
  if (byRealPath.size > 1) {
    const paths = [...byRealPath.values()].map(({ named }) => unambiguousLabel(access, named));
    throw new KeyholeError('ambiguous', `${shown} could be ${paths.join(' or ')}. Give one of these.`, {
      candidates: paths.map((path) => ({ path })),
    });
  }

  const [[uri, { named, real }]] = byRealPath;
  access.refuseExcluded(shown, named, real);
  const kind = (await real.volume.kindOf(real.path)) ?? 'file';
  if (kind !== 'file')
    throw new KeyholeError(
      'unsupported',
      `${shown} is ${kind === 'folder' ? 'a folder' : 'a pipe or device'}. Give the path of a file.`,
    );
  const label = unambiguousLabel(access, named);
  const warnings =
    exact.length > 0 ? [] : [`No file has exactly that name; this is its look-alike, ${JSON.stringify(label)}.`];
  return {
    key: uri,
    uri: named.volume.uri(named.path),
    label,
    name: named.volume.paths.basename(named.path),
    insideWorkspace: !!access.folderOf(real),
    warnings,
    real,
  };
}

/** For each place that the path may be relative to, its spellings in order of preference. */
function readingsOf(host: PathHost, folders: Folder[], given: string): Location[][] {
  const spellings = [...new Set([given, given.replaceAll('\\', '/'), expandHome(given.trim())])];
  const located = /^[a-z][\w+.-]+:/i.test(given) ? locateUri(host, given) : undefined;
  if (located) return [[located]];

  const absolute = spellings.filter((spelling) => DISK.paths.isAbsolute(spelling));
  const volumes = [...new Set([DISK, ...folders.map(({ volume }) => volume)])];
  if (absolute.length > 0)
    return [volumes.flatMap((volume) => absolute.map((path) => ({ volume, path: volume.paths.resolve(path) })))];
  if (folders.length === 0)
    throw new KeyholeError(
      'not_found',
      `No folder is open, so ${ellipsize(given, 200)} is relative to nothing. Give an absolute path.`,
    );
  return folders.map(({ volume, path, name }) => {
    const unprefixed = spellings
      .filter((spelling) => spelling.startsWith(`${name}/`))
      .map((spelling) => spelling.slice(name.length + 1));
    return [...spellings, ...unprefixed].map((relative) => ({ volume, path: volume.paths.join(path, relative) }));
  });
}

function locateUri(host: PathHost, uri: string): Location | undefined {
  try {
    if (/^file:/i.test(uri)) return { volume: DISK, path: fileURLToPath(uri) };
  } catch {
    throw new KeyholeError('bad_input', `${ellipsize(uri, 200)} is not a valid file URI. Give the plain path.`);
  }
  const located = host.locate?.(uri);
  if (!located && uri.includes('://'))
    throw new KeyholeError(
      'unsupported',
      `${ellipsize(uri, 200)} is on no file system of this workspace. Give the path of a workspace file.`,
    );
  return located;
}

/** Relative to its folder; with the folder's name if there are several; in full if that name is not unique. */
function unambiguousLabel({ folders }: Access, location: Location): string {
  const folder = folders.findLast((candidate) => relativePath(candidate, location));
  const isNamed = folder && folders.filter(({ name }) => name === folder.name).length === 1;
  if (!isNamed) return location.volume === DISK ? location.path : location.volume.uri(location.path);
  return `${folders.length > 1 ? `${folder.name}/` : ''}${relativePath(folder, location)}`;
}

async function notFound(access: Access, shown: string, tried: Location[], alike: Location[]): Promise<KeyholeError> {
  // Outside the workspace, not even the absence of a file is told.
  const isInside = async (location: Location): Promise<boolean> =>
    access.isUnderRoot(await realLocation((await existingAncestor(location)).folder));
  if (!(await firstWhere(tried, isInside))) return outsideError(shown);
  const near =
    alike.length > 0 ? alike.filter((location) => !access.excludedBy(location)) : await nearPaths(tried, access);
  const nearest = [...new Set(near.map((location) => unambiguousLabel(access, location)))].slice(0, 5);
  const advice = nearest.length > 0 ? `Did you mean ${nearest.join(', ')}?` : 'Check the path.';
  return new KeyholeError('not_found', `${shown} does not exist. ${advice}`, { nearest });
}

async function firstWhere<Item>(items: Item[], test: (item: Item) => Promise<boolean>): Promise<Item | undefined> {
  for (const item of items) if (await test(item)) return item;
  return undefined;
}
