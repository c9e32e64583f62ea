import { KeyholeError } from '../../base/errors';
import { ellipsize } from '../../text/strings';
import type { Settings } from '../settings';
import type { FileRef } from '../workspace';
import { Access, outsideError } from './access';
import { existingAncestor, lookAlikes, nearPaths } from './near-paths';
import { labelOf, readingsOf, type UriHost } from './readings';
import { type Folder, type Location, realLocation } from './volume';

export interface LocatedFile extends FileRef {
  /** Links resolved. */
  real: Location;
}

/** What a host knows about where files are. */
export interface PathHost extends UriHost {
  folders(): Folder[];
  settings(): Settings;
  isOpenInTab?(real: Location): Promise<boolean>;
  /** Whether the editor holds unsaved text for a file that is not, or no longer, stored. */
  hasBuffer?(location: Location): boolean;
}

interface Candidate {
  named: Location;
  real: Location;
}

const LONGEST_PATH = 4096;
const SUGGESTIONS = 5;

/** Turns the `path` argument into a file, or says exactly why not. */
export async function resolvePath(host: PathHost, given: string, intent: 'read' | 'write'): Promise<LocatedFile> {
  const shown = ellipsize(given, 200);
  if (given.includes('\0') || given.length > LONGEST_PATH)
    throw new KeyholeError('bad_input', 'path is not a file path.', { agent: 'Give one such as "src/cart.ts".' });
  const access = await Access.of(host.folders(), host.settings());
  const readings = readingsOf(host, access.folders, given);
  const exact = await existing(host, readings);
  const found = exact.length > 0 ? exact : (await Promise.all(readings.flat().map(lookAlikes))).flat();
  const candidates = await permitted(host, access, found, shown);
  if (candidates.length === 0) throw await notFound(access, shown, readings);

  const labels = await Promise.all(candidates.map(({ named }) => labelOf(access.folders, named)));
  if (exact.length === 0 && intent === 'write') throw missingError(shown, labels);
  if (candidates.length > 1) {
    const reason = `${shown} could be ${labels.join(' or ')}.`;
    throw new KeyholeError(
      'ambiguous',
      reason,
      { agent: 'Give one of these.' },
      { candidates: labels.map((path) => ({ path })) },
    );
  }
  const { named, real } = candidates[0];
  const label = labels[0];
  await refuseNonFile(real, shown);
  return {
    key: real.volume.uri(real.path),
    uri: named.volume.uri(named.path),
    label,
    name: named.volume.paths.basename(named.path),
    insideWorkspace: !!access.folderOf(real),
    warnings: exact.length > 0 ? [] : [lookAlikeWarning(label)],
    real,
  };
}

/** Of each reading, the first spelling that names something. */
export async function existing(host: PathHost, readings: Location[][]): Promise<Location[]> {
  const exists = async (location: Location): Promise<boolean> =>
    !!(await location.volume.kindOf(location.path)) || !!host.hasBuffer?.(location);
  const firsts = await Promise.all(readings.map((spellings) => firstWhere(spellings, exists)));
  return firsts.filter((location) => location !== undefined);
}

/** The distinct files among `found` that pass the access rule. If all fail it, throws the reason. */
export async function permitted(
  host: PathHost,
  access: Access,
  found: Location[],
  shown: string,
): Promise<Candidate[]> {
  const byRealPath = new Map<string, Candidate>();
  let refusal: KeyholeError | undefined;
  for (const named of found) {
    const real = await realLocation(named);
    const isReachable = access.isUnderRoot(real) || (await host.isOpenInTab?.(real));
    const reason = isReachable ? access.exclusionError(shown, named, real) : outsideError(shown);
    if (reason) refusal ??= reason;
    else byRealPath.set(real.volume.uri(real.path), { named, real });
  }
  if (refusal && byRealPath.size === 0) throw refusal;
  return [...byRealPath.values()];
}

async function refuseNonFile(real: Location, shown: string): Promise<void> {
  const kind = (await real.volume.kindOf(real.path)) ?? 'file';
  const what = kind === 'folder' ? 'a folder' : 'a pipe or device';
  if (kind !== 'file')
    throw new KeyholeError('unsupported', `${shown} is ${what}.`, { agent: 'Give the path of a file.' });
}

/** Where access is denied, not even the absence of a file is told. */
async function notFound(access: Access, shown: string, readings: Location[][]): Promise<KeyholeError> {
  const isInside = async (location: Location): Promise<boolean> =>
    access.isUnderRoot(await realLocation((await existingAncestor(location)).folder));
  const inside = await Promise.all(readings.map((spellings) => firstWhere(spellings, isInside)));
  if (!inside.every((location) => location !== undefined)) return outsideError(shown);
  const near = await nearPaths(readings.flat(), access);
  const labels = await Promise.all(near.map((location) => labelOf(access.folders, location)));
  return access.exclusionError(shown, ...inside) ?? missingError(shown, labels);
}

function lookAlikeWarning(label: string): string {
  return `No file has exactly that name; this is its look-alike, ${JSON.stringify(label)}.`;
}

function missingError(shown: string, labels: string[]): KeyholeError {
  const nearest = [...new Set(labels)].slice(0, SUGGESTIONS);
  const advice = nearest.length > 0 ? `Did you mean ${nearest.join(', ')}?` : 'Check the path.';
  return new KeyholeError('not_found', `${shown} does not exist.`, advice, { nearest });
}

async function firstWhere<Item>(items: Item[], test: (item: Item) => Promise<boolean>): Promise<Item | undefined> {
  for (const item of items) if (await test(item)) return item;
  return undefined;
}
