import { KeyholeError } from '../../base/errors';
import { touchedLines } from '../../history/timeline';
import { detectLanguage } from '../../outline/language';
import type { EditFacts } from '../../replies/edit';
import { changesNothing } from '../../text/bytes';
import { PlainText } from '../../text/endings';
import type { Snapshot } from '../../text/snapshot';
import { originalOf, sourceView } from '../../text/source-view';
import { MANY_SPLICES } from '../../text/splices';
import type { FileRef } from '../../workspace/workspace';
import { EDIT_LIMIT, noted, readWhole } from '../open';
import type { Call } from '../tool';
import { asStored, creationOf, type Draft, draftOf, NO_FILE } from './draft';
import { eachEdit, staleError } from './errors';
import { guardSyntax } from './guard';
import { Locator } from './locate';
import type { Edit } from './request';
import { type Choice, withSeparators } from './separators';
import { type NumberedSplice, orderTargets, type PlacedEdit, Splicer } from './splices';
import { describeSymbols, guardSymbols } from './structure';

export interface Plan extends Draft, EditFacts {
  file: FileRef;
  /** The notes about this file. */
  warnings: Set<string>;
  /** Whether the edits were of a notebook's JSON, and not of its sources. */
  isOfJson?: boolean;
}

interface PlanOptions {
  /** How many edits the call has, in all its files. */
  total: number;
  allowErrors: boolean;
}

/** Works out, against the file as it is now, exactly what its edits would change. It writes nothing. */
export async function planEdits(caller: Call, file: FileRef, edits: Edit[], options: PlanOptions): Promise<Plan> {
  const call = { ...caller, warnings: new Set<string>() };
  const before = await readTarget(call, file, edits);
  const json = originalOf(before)?.stored;
  try {
    return await planOn(before, call, file, edits, options);
  } catch (error) {
    if (!json || !isMiss(error)) throw error;
    // Code that has left a cell may still stand in an output, so only a rev can choose the JSON.
    const namesJson = ({ rev = '' }: Edit): boolean =>
      rev === json.rev || !!call.revisions.recall(file.key, rev)?.text.trimStart().startsWith('{');
    if (!edits.some(namesJson)) throw error.code === 'no_match' ? withJsonHint(error, json, edits) : error;
    const anew = { ...caller, warnings: new Set<string>() };
    const plan = await planOn(noted(anew, file, json), anew, file, edits, options).catch((other: unknown) => {
      if (!isMiss(other) || other.code === 'stale') throw other;
      if (other.code === 'no_match') throw error;
      const advice = `That rev is of the notebook's JSON. For its code, send rev ${before.rev}.`;
      throw new KeyholeError('not_found', other.reason, advice, other.details);
    });
    return { ...plan, isOfJson: true };
  }
}

function isMiss(error: unknown): error is KeyholeError {
  return error instanceof KeyholeError && ['no_match', 'not_found', 'stale'].includes(error.code);
}

function withJsonHint(error: KeyholeError, json: Snapshot, edits: Edit[]): KeyholeError {
  if (!edits.every((edit) => edit.form === 'text' && json.text.includes(edit.oldText))) return error;
  const reason = "old_string is in the notebook's JSON, and not in the code of a cell.";
  const advice = `Send it as plain code or, to edit the JSON, with rev ${json.rev}.`;
  return new KeyholeError('no_match', reason, advice, error.details);
}

async function planOn(before: Snapshot, call: Call, file: FileRef, edits: Edit[], options: PlanOptions): Promise<Plan> {
  const revs = new Set(edits.map(({ rev }) => rev));
  const locators = new Map([...revs].map((rev) => [rev, new Locator(call, file, before, rev)]));
  const locatorOf = ({ rev }: Edit): Locator => locators.get(rev) as Locator;
  const targets = await eachEdit(call, edits, options.total, (edit) => locatorOf(edit).locate(edit));
  if (targets.some(({ doubt }) => doubt)) throw await staleError(call, before, targets);

  const plain = new PlainText(before.lines);
  const older = [...locators.values()].map(({ timeline }) => timeline?.base ?? before.lines);
  const splicer = new Splicer(call, before, plain, [...new Set([before.lines, ...older])]);
  const placed = await eachEdit(call, edits, options.total, async (edit): Promise<PlacedEdit> => {
    const index = edits.indexOf(edit);
    return { edit, ...targets[index], splices: await splicer.splices(edit, targets[index], edits.slice(0, index)) };
  });

  const draftFrom = (splices: NumberedSplice[]): Draft => {
    if (before === NO_FILE) return creationOf(splices[0].text);
    const ordered = orderTargets(splices, plain.lines);
    const draft = draftOf(before, plain.restore(ordered));
    if (ordered.length <= MANY_SPLICES) draft.edit.touched = touchedLines(plain.lines, ordered);
    return draft;
  };
  const { draft, choice, notes, syntax } = await choose(
    call,
    file,
    withSeparators(placed, before, plain),
    draftFrom,
    options,
  );
  for (const note of notes) call.warnings.add(note);

  const bySymbol = placed.filter(({ edit }) => edit.form === 'symbol');
  if (bySymbol.length > 0 && !options.allowErrors) {
    const numbers = new Set(bySymbol.map(({ edit }) => edit.number));
    const own =
      bySymbol.length === placed.length ? draft : draftFrom(choice.splices.filter(({ edit }) => numbers.has(edit)));
    await guardSymbols(call, file, own, bySymbol);
  }
  return {
    ...asStored(draft),
    ...(await describeSymbols(call, file, draft, placed)),
    file,
    warnings: call.warnings,
    syntax,
    adjustedCommas: choice.adjustsCommas,
    replacements: placed.reduce((sum, { splices }) => sum + splices.length, 0),
    retried: edits.some((edit) => (edit.form === 'lines' || edit.form === 'symbol') && !locatorOf(edit).isCurrent),
    usedAnchors: edits.some(({ form }) => form === 'lines'),
  };
}

async function readTarget(call: Call, file: FileRef, edits: Edit[]): Promise<Snapshot> {
  if (edits.every(({ form }) => form !== 'create'))
    return noted(call, file, sourceView(file.name, await call.workspace.read(file, EDIT_LIMIT)));
  if (edits.length > 1) {
    const reason = `${file.label} is created by one edit, and has others too.`;
    throw new KeyholeError('bad_input', reason, 'Give its whole text in the one that creates it.');
  }
  const before = await readWhole(call, file, EDIT_LIMIT).catch((error: unknown) => {
    const code = error instanceof KeyholeError ? error.code : undefined;
    if (code === 'not_found') return NO_FILE;
    if (code === 'binary' || code === 'too_large') return undefined;
    throw error;
  });
  if (before?.text === '') return before;
  const advice = 'Edit it by old_string, symbol or anchors, or choose another path.';
  throw new KeyholeError('bad_input', `${file.label} already exists, and is not empty.`, advice);
}

interface Checked {
  draft: Draft;
  choice: Choice;
  /** What the guard has to say. */
  notes: Set<string>;
  syntax: EditFacts['syntax'];
}

/** The first choice that the guard has nothing against; failing that, the first that it does not refuse. */
async function choose(
  call: Call,
  file: FileRef,
  choices: Choice[],
  draftFrom: (splices: NumberedSplice[]) => Draft,
  { allowErrors }: PlanOptions,
): Promise<Checked> {
  const unchecked = (choice: Choice): Checked => ({
    draft: draftFrom(choice.splices),
    choice,
    notes: new Set(),
    syntax: 'unchecked',
  });
  if (allowErrors && choices.length === 1) return unchecked(choices[0]);

  let doubtful: Checked | undefined;
  let refusal: KeyholeError | undefined;
  for (const choice of choices) {
    const { draft, notes } = unchecked(choice);
    const { change, after } = draft;
    try {
      if (!changesNothing(change))
        await guardSyntax({ ...call, warnings: notes }, file, change.before, after, change.splices);
    } catch (error) {
      if (!(error instanceof KeyholeError) || error.code === 'cancelled') throw error;
      refusal ??= error;
      continue;
    }
    if (notes.size > 0) doubtful ??= { draft, choice, notes, syntax: undefined };
    else return { draft, choice, notes, syntax: hasSyntax(call, file, after) ? 'ok' : undefined };
  }
  if (doubtful || allowErrors) return doubtful ?? unchecked(choices[0]);
  throw refusal as KeyholeError;
}

/** Any text is valid Markdown, so to say that it parses would say nothing. */
function hasSyntax({ analyzer }: Call, file: FileRef, { text }: Snapshot): boolean {
  const language = detectLanguage(analyzer.languages, file, text);
  return language !== undefined && !language.isProse;
}
