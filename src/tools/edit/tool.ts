import { groupBy } from '../../base/collections';
import { KeyholeError } from '../../base/errors';
import { type EditedFile, editLayout, type EditorError, type EditResult, isChanged } from '../../replies/edit';
import { changesNothing } from '../../text/bytes';
import { changedLines } from '../../text/hunks';
import { clampRanges, mergeRanges } from '../../text/ranges';
import { sourceView } from '../../text/source-view';
import { plural } from '../../text/strings';
import type { FileRef } from '../../workspace/workspace';
import { parseInput } from '../arguments/parse';
import { type Call, defineTool } from '../tool';
import { commitAll, type Written } from './commit';
import { anchoredRows, eachFile, withinBudget } from './errors';
import type { ErrorWatch, FileEdit } from './hooks';
import { type Plan, planEdits } from './plan';
import { type Edit, EDIT_INPUT, type EditInput, requestedEdits } from './request';

const MOST_FILES = 100;

export const editTool = defineTool({
  name: 'keyhole_edit_file',
  title: 'Edit Files',
  summary: 'Edit or create files by exact text, line anchors or whole symbols, all or nothing.',
  description:
    'Edit or create files: put all edits in one call; all apply or none. Each has new_string and one of: old_string (exact, unique), symbol (replaces all that keyhole_read_symbol showed, doc comment too), start/end anchors (whole lines), create (a new file). Sure syntax errors are refused; the reply says what changed and if it was checked, so do not re-read. Example: {"edits":[{"path":"src/cart.ts","old_string":"n = 1","new_string":"n = 2"}]}',
  icon: 'edit',
  readOnly: false,
  input: EDIT_INPUT,
  unlisted: ['old_string', 'new_string', 'replace_all', 'within', 'create'],
  activity,
  run: editFiles,
  layout: editLayout,
});

/** An edit from top to bottom: check the request, plan it against the files as they are, write them, and report. */
async function editFiles(input: EditInput, call: Call): Promise<EditResult> {
  try {
    const { files, isMany, planAll } = await prepare(input, call);
    const applied = !input.dry_run;
    let newErrors: ErrorWatch | undefined;
    const confirm = async (edits: FileEdit[]): Promise<void> => {
      await call.confirm?.(edits);
      newErrors = call.watchErrors?.(files);
    };
    const done = applied ? await commitAll({ ...call, confirm }, files, planAll) : (await planAll()).map(unwritten);
    // Once the files are written, nothing may turn the call into a failure.
    if (applied) call.signal = undefined;
    const written = done.filter(isChanged);
    const errors = written.length > 0 ? await newErrors?.(written).catch(() => undefined) : undefined;
    const edited = await Promise.all(done.map((one) => describe(one, applied, errors?.get(one.file.key))));
    if (!isMany) for (const warning of edited[0].warnings) call.warnings.add(warning);
    return { applied, isMany, files: edited };
  } catch (error) {
    throw error instanceof KeyholeError ? await withinBudget(call, error) : error;
  }
}

/** What a call would write, for a host that asks the user first. Empty if `mustAsk` holds for none of its files. */
export async function previewEdits(
  given: unknown,
  call: Call,
  mustAsk: (file: FileRef) => boolean = () => true,
): Promise<FileEdit[]> {
  const input = parseInput(EDIT_INPUT, given, call.warnings);
  if (input.dry_run) return [];
  const { files, planAll } = await prepare(input, call);
  const plans = files.some(mustAsk) ? await planAll() : [];
  return plans.filter(({ change }) => !changesNothing(change)).map(({ file, edit }) => ({ file, edit }));
}

interface Prepared {
  /** In the order of the call. Two spellings of a path are one file. */
  files: FileRef[];
  /** False if the call's own `path` is its only file. */
  isMany: boolean;
  planAll: () => Promise<Plan[]>;
}

async function prepare(input: EditInput, call: Call): Promise<Prepared> {
  const edits = await requestedEdits(input, call);
  if (call.settings.edits === 'off') {
    throw new KeyholeError(
      'denied',
      'Editing through Keyhole is off here, by keyhole.edits or because the workspace is not trusted.',
      'Use another edit tool.',
    );
  }
  const byPath = [...groupBy(edits, ({ path }) => path)];
  const isMany = byPath.some(([path]) => path !== input.path);
  const each = async <F, T>(all: F[], pathOf: (one: F) => string, work: (one: F) => Promise<T>): Promise<T[]> =>
    isMany ? eachFile(call, all, pathOf, work) : [await work(all[0])];

  const resolved = await each(
    byPath,
    ([path]) => path,
    async ([path, own]) => ({ file: await resolve(call, path, own), edits: own }),
  );
  const byFile = [...groupBy(resolved, ({ file }) => file.key).values()].map((spellings) => ({
    file: spellings[0].file,
    edits: spellings.flatMap((spelling) => spelling.edits).sort((a, b) => a.number - b.number),
  }));
  if (byFile.length > MOST_FILES) {
    const reason = `${byFile.length} files in one call are over the limit of ${MOST_FILES}.`;
    throw new KeyholeError('too_large', reason, 'Split the call.');
  }
  const options = { total: edits.length, allowErrors: !!input.allow_syntax_errors };
  const planAll = (): Promise<Plan[]> =>
    each(
      byFile,
      ({ file }) => file.label,
      (one) => planEdits(call, one.file, one.edits, options),
    );
  return { files: byFile.map(({ file }) => file), isMany, planAll };
}

function resolve(call: Call, path: string, edits: Edit[]): Promise<FileRef> {
  return call.workspace.resolve(path, edits.some(({ form }) => form === 'create') ? 'create' : 'write');
}

function unwritten(plan: Plan): Written<Plan> {
  return { ...plan, saved: false, undoable: false, planned: plan.after };
}

async function describe(done: Written<Plan>, applied: boolean, newErrors?: EditorError[]): Promise<EditedFile> {
  const { file, change, edit, warnings, planned } = done;
  // Of a notebook, the reply names the rev and lines of its sources, which is what the next edit goes by.
  const [before, after] = [change.before, done.after].map((snapshot) =>
    done.isOfJson ? snapshot : sourceView(file.name, snapshot),
  );
  const shown =
    after === done.after
      ? edit
      : { ...edit, before: before.lines, after: after.lines, hunks: changedLines(before.lines, after.lines) };
  const changed = shown.hunks.map((hunk) => hunk.after);
  const ranges = mergeRanges(clampRanges(changed, after.totalLines));
  const rows = await anchoredRows(after, ranges);
  if (done.afterSaveActions !== undefined)
    warnings.add(
      isChanged(done)
        ? 'Save actions changed the text further. The rev and lines are of the result.'
        : 'A save action undid the edit.',
    );
  const source = applied ? after : before;
  return { ...done, shown, source, ranges, rows, warnings: [...warnings], planned: planned.lines, newErrors };
}

function activity({ path, edits = [], create, dry_run }: EditInput): string {
  const paths = [...new Set(edits.length > 0 ? edits.map((edit) => edit.path ?? path) : [path])];
  const names = paths.map((one) => one?.split(/[/\\]/).at(-1) ?? 'a file');
  const [first] = edits;
  const isCreation = edits.length > 0 ? edits.every((edit) => edit.create) : create;
  const verb = dry_run ? 'Previewing an edit of' : isCreation ? 'Creating' : 'Editing';
  if (names.length > 1) return `${verb} ${names.length > 2 ? plural(names.length, 'file') : names.join(' and ')}`;
  const part = edits.length > 1 ? plural(edits.length, 'place') : (first?.symbol ?? first?.within);
  return `${verb} ${part ? `${part} in ` : ''}${names[0]}`;
}
