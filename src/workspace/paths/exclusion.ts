import { LRUCache } from 'lru-cache';
import picomatch from 'picomatch';

const ANCHORED = /^(\/|[a-z]:)/i;
/** Parentheses that are part of a name, as in `app/(admin)`, and not of a pattern such as `@(a|b)`. */
const PLAIN_PARENTHESES = /(?<![?*+@!])\(([^()|]*)\)/g;

interface Rule {
  glob: string;
  takesBack: boolean;
  isAnchored: boolean;
  pattern: RegExp;
}

const rules = new LRUCache<string, Rule>({ max: 500, memoMethod: ruleOf });
/** A walk asks about every file with the same lists. */
const compiledLists = new WeakMap<string[], Rule[]>();

/** A glob matches at any depth and in any letter case, and a folder's glob covers what the folder holds. */
function ruleOf(glob: string): Rule {
  const takesBack = glob.startsWith('!');
  const bare = glob
    .slice(takesBack ? 1 : 0)
    .normalize()
    .replaceAll('\\', '/')
    .replace(/^(\.\/|(\*\*\/)+)|\/$/g, '');
  const isAnchored = ANCHORED.test(bare);
  const body = bare.replace(/^\//, '').replace(PLAIN_PARENTHESES, '\\($1\\)');
  const source = body && picomatch.makeRe(body, { dot: true, fastpaths: false }).source.replace(/^\^|\$$/g, '');
  const pattern = source ? new RegExp(`${isAnchored ? '^/?' : '(?:^|/)'}(?:${source})(?:/|$)`, 'is') : /(?!)/;
  return { glob, takesBack, isAnchored, pattern };
}

/**
 * The glob that excludes a file, if any. In each list the last match wins, so a `!` glob takes files back from its own
 * list only.
 * @param relative the file's path from each folder that holds it
 */
export function excludingGlob(lists: readonly string[][], relative: string[], absolute: string): string | undefined {
  const whole = (): string => absolute.normalize().replaceAll('\\', '/');
  // The folders above a workspace are no part of its files' names, unless a glob starts at the root.
  const names = relative.length > 0 ? relative.map((path) => path.normalize()) : [whole()];
  const matches = ({ pattern, isAnchored }: Rule): boolean =>
    names.some((name) => pattern.test(name)) || (isAnchored && pattern.test(whole()));
  for (const list of lists) {
    if (!compiledLists.has(list))
      compiledLists.set(
        list,
        list.map((glob) => rules.memo(glob)),
      );
    const last = compiledLists.get(list)?.findLast(matches);
    if (last && !last.takesBack) return last.glob;
  }
  return undefined;
}
