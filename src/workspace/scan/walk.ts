import picomatch from 'picomatch';
import { excludingGlob } from '../paths/exclusion';
import { IgnoreRules } from './ignore-rules';

export interface FolderEntry {
  name: string;
  kind: 'file' | 'folder' | 'link' | 'other';
}

/** The disk, which a worker reads synchronously, or an editor's virtual file system. Paths have forward slashes. */
export interface WalkedFiles {
  list(folder: string): FolderEntry[] | Promise<FolderEntry[]>;
  /** `undefined` if there is no such file. */
  readText(file: string): string | undefined | Promise<string | undefined>;
}

/** Plain data, so that it can go to a worker. The paths of folders end in a slash. */
export interface WalkPlan {
  /** Where ignore files begin to count: the repository or workspace folder that holds `start`. */
  top: string;
  start: string;
  /** From `start`. */
  glob?: string;
  /** `files.exclude` and `search.exclude`, and the path of `start` from the folder that they are relative to. */
  hidden?: { globs: string[]; prefix: string };
  includeIgnored: boolean;
  /** For the access rule: its globs, the roots that they are relative to, and each name that `start` has. */
  access: { exclude: string[][]; roots: string[]; starts: string[] };
  /** Lists folders instead of entering them. */
  isShallow: boolean;
  maxFiles: number;
  deadline: number;
}

/** Paths from `start`, in the order of their names. */
export interface Walked {
  files: string[];
  /** What they point to has not passed the access rule yet. */
  links: string[];
  folders: string[];
  unreadable: string[];
  hasIgnored: boolean;
  /** The folder at which a limit ended the walk. */
  stoppedAt?: string;
}

const IGNORE_FILES = ['.git/info/exclude', '.gitignore', '.ignore'];
/** Git's store, and the locks and drafts of an edit under way. */
const NEVER_LISTED = /^\.git$|^\.keyhole-[\da-f]{12}\./;

export async function walk(storage: WalkedFiles, plan: WalkPlan): Promise<Walked> {
  const { top, start, includeIgnored } = plan;
  const walked: Walked = { files: [], links: [], folders: [], unreadable: [], hasIgnored: false };
  const prefix = start.slice(top.length);
  const isWanted = plan.glob ? picomatch(plan.glob, { dot: true }) : () => true;
  const mayHoldWanted = folderTest(plan.glob);
  const isHidden = hiddenTest(plan);
  const isExcluded = exclusionTest(plan.access);

  const withRulesOf = async (rules: IgnoreRules, folder: string, entries?: FolderEntry[]): Promise<IgnoreRules> => {
    if (includeIgnored) return rules;
    const texts: string[] = [];
    for (const file of IGNORE_FILES) {
      const [name] = file.split('/');
      const text =
        entries?.some((entry) => entry.name === name) !== false && (await storage.readText(top + folder + file));
      if (text) texts.push(text);
    }
    return rules.with(folder, texts);
  };

  const visit = async (folder: string, outer: IgnoreRules): Promise<void> => {
    let entries: FolderEntry[];
    try {
      entries = await storage.list(start + folder);
    } catch {
      if (!isExcluded(folder.slice(0, -1))) walked.unreadable.push(folder);
      return;
    }
    const own = await withRulesOf(outer, prefix + folder, entries);
    // A folder that the caller names is searched, even if it is ignored.
    const rules = folder === '' && start !== top ? own.sparing(prefix) : own;
    for (const { name, kind } of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (walked.files.length >= plan.maxFiles || (kind === 'folder' && Date.now() > plan.deadline))
        walked.stoppedAt ??= folder;
      if (walked.stoppedAt !== undefined) return;
      const path = folder + name;
      const isFolder = kind === 'folder';
      if (kind === 'other' || NEVER_LISTED.test(name) || !(isFolder ? mayHoldWanted(path) : isWanted(path))) continue;
      const isIgnored =
        !includeIgnored &&
        (name === 'node_modules' || isHidden(path) || rules.ignores(prefix + path + (isFolder ? '/' : '')));
      if (isIgnored) walked.hasIgnored ||= !isExcluded(path);
      else if (isFolder && !plan.isShallow) await visit(`${path}/`, rules.inside(`${prefix}${path}/`));
      else if (!isExcluded(path)) walked[isFolder ? 'folders' : kind === 'link' ? 'links' : 'files'].push(path);
    }
  };

  let rules = new IgnoreRules();
  let above = '';
  for (const name of prefix.split('/').slice(0, -1)) {
    rules = (await withRulesOf(rules, above)).inside((above += `${name}/`));
  }
  await visit('', rules);
  return walked;
}

/** Without `**`, a glob reaches only so deep. */
function folderTest(glob: string | undefined): (path: string) => boolean {
  if (!glob || glob.includes('**')) return () => true;
  const depth = glob.split('/').length;
  return (path) => path.split('/').length < depth;
}

function hiddenTest({ hidden }: WalkPlan): (path: string) => boolean {
  if (!hidden) return () => false;
  const { globs, prefix } = hidden;
  const hidesAll = (glob: string): boolean =>
    prefix !== '' && picomatch.isMatch(`${prefix}\u0001`, glob, { dot: true });
  const matches = picomatch(
    globs.filter((glob) => glob !== '' && !hidesAll(glob)),
    { dot: true },
  );
  return (path) => matches(prefix + path);
}

function exclusionTest({ exclude, roots, starts }: WalkPlan['access']): (path: string) => boolean {
  return (path) =>
    starts.some((start) => {
      const whole = start + path;
      const relative = roots.filter((root) => whole.startsWith(root)).map((root) => whole.slice(root.length));
      return excludingGlob(exclude, relative, whole) !== undefined;
    });
}
