import ignore, { type Ignore } from 'ignore';

/** The rules of one folder's ignore files. */
interface Level {
  rules: Ignore;
  /** That folder's path from the top, with a final slash unless it is the top. */
  folder: string;
}

/** As git does by default on each system. */
const OPTIONS = { ignorecase: process.platform !== 'linux', allowRelativePaths: true };

/** The ignore rules in force in one folder. Paths run from the top of the walk, and a folder's ends in a slash. */
export class IgnoreRules {
  /** @param levels innermost first */
  constructor(private readonly levels: Level[] = []) {}

  /** @param texts the folder's ignore files, weakest first */
  with(folder: string, texts: string[]): IgnoreRules {
    if (texts.length === 0) return this;
    return new IgnoreRules([{ folder, rules: ignore(OPTIONS).add(texts.join('\n')) }, ...this.levels]);
  }

  ignores(path: string): boolean {
    for (const { rules, folder } of this.levels) {
      const { ignored, unignored } = rules.test(path.slice(folder.length));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The rules inside a folder that is entered. A level that ignores the folder would ignore all that it holds too. */
  inside(path: string): IgnoreRules {
    const levels = this.levels.map((level) => {
      const own = path.slice(level.folder.length);
      if (!level.rules.ignores(own)) return level;
      const exception = `!/${own.replace(/[\\*?[\]]/g, '\\$&')}`;
      return { ...level, rules: ignore(OPTIONS).add(level.rules).add(exception) };
    });
    return new IgnoreRules(levels);
  }

  /** Without the levels that ignore whatever a folder may hold, as `out/*` does. */
  sparing(path: string): IgnoreRules {
    const anyChild = `${path}\u0001`;
    return new IgnoreRules(this.levels.filter(({ rules, folder }) => !rules.ignores(anyChild.slice(folder.length))));
  }
}
