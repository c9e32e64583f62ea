import { LRUCache } from 'lru-cache';
import picomatch from 'picomatch';

const ANCHORED = /^(\/|[a-z]:)/i;

const matchers = new LRUCache<string, (path: string) => boolean>({ max: 500 });

/** A glob matches at any depth and in any letter case, and a folder's glob covers what the folder holds. */
function matches(glob: string, path: string): boolean {
  let matcher = matchers.get(glob);
  if (!matcher) {
    const bare = glob.replaceAll('\\', '/').replace(/^\.\/|\/$/g, '');
    const placed = ANCHORED.test(bare) ? [bare, bare.slice(1)] : [`**/${bare}`];
    const globs = placed.filter(Boolean).flatMap((one) => [one, `${one}/**`]);
    matchers.set(glob, (matcher = picomatch(globs, { dot: true, nocase: true })));
  }
  // No wildcard matches a line end, which a name may hold.
  return matcher(path.replace(/[\r\n\u2028\u2029]/g, ' '));
}

/**
 * The glob that excludes a file, if any. A `!` glob takes files back from its own list only.
 * @param relative the file's path from each folder that holds it
 */
export function excludingGlob(lists: readonly string[][], relative: string[], absolute: string): string | undefined {
  const whole = absolute.replaceAll('\\', '/');
  // The folders above a workspace are no part of its files' names, unless a glob starts at the root.
  const names = relative.length > 0 ? relative : [whole.replace(/^\//, '')];
  const hits = (glob: string): boolean => {
    const paths = ANCHORED.test(glob) ? [...relative, whole] : names;
    return glob !== '' && paths.some((path) => matches(glob, path));
  };
  for (const list of lists) {
    const glob = list.find((candidate) => !candidate.startsWith('!') && hits(candidate));
    if (glob && !list.some((candidate) => candidate.startsWith('!') && hits(candidate.slice(1)))) return glob;
  }
  return undefined;
}
