import type { z } from 'zod';
import { KeyholeError } from '../../base/errors';
import { type Anchor, bareNumber, isBareNumber, parseAnchor } from '../../text/anchors';
import { toLf } from '../../text/lines';
import { ellipsize } from '../../text/strings';
import { choice, flag, list, looseRecord, PATH, text } from '../arguments/types';
import type { Input } from '../tool';

export type Position = 'replace' | 'before' | 'after';

/** All text has LF line endings. */
export type Edit = TextEdit | LineEdit | SymbolEdit;

export interface TextEdit {
  form: 'text';
  oldText: string;
  newText: string;
  replaceAll: boolean;
}

export interface LineEdit {
  form: 'lines';
  start: Anchor;
  end: Anchor;
  newText: string;
  position: Position;
}

export interface SymbolEdit {
  form: 'symbol';
  address: string;
  newText: string;
  position: Position;
}

const FIELDS = {
  old_string: text().optional(),
  new_string: text().describe('Written literally; "" deletes'),
  replace_all: flag().optional(),
  symbol: text().optional(),
  start: text().optional().describe('An anchor such as "12ab", from a read with gutter "anchors"'),
  end: text().optional(),
  position: choice('replace', 'before', 'after').optional(),
};
const EDIT = looseRecord(FIELDS);
/** To pass over one of these would write the wrong file, or write in a dry run. */
const CALL_ARGUMENT = /^(file|(file[-_]?)?path|rev|dry[-_]?run|allow[-_]?syntax[-_]?errors|within|create)$/i;

export const EDIT_INPUT = {
  path: PATH,
  edits: list(EDIT).optional(),
  rev: text().optional().describe('From the read; needed with symbol or start'),
  dry_run: flag().optional(),
  allow_syntax_errors: flag().optional(),
  old_string: text().optional(),
  new_string: text().optional(),
  replace_all: flag().optional(),
};

export type EditInput = Input<typeof EDIT_INPUT>;

const badInput = (reason: string, advice = ''): KeyholeError => new KeyholeError('bad_input', reason, advice);

export async function requestedEdits(input: EditInput, warnings: Set<string>): Promise<Edit[]> {
  const { edits, rev, old_string, new_string, replace_all } = input;
  if (edits && (old_string !== undefined || new_string || replace_all))
    throw badInput('Give edits, or old_string and new_string at the top level, not both.');
  if (!edits && old_string === undefined)
    throw badInput('Give edits: a list of {old_string, new_string}, {symbol, new_string} or {start, end, new_string}.');
  if (!edits && new_string === undefined) throw badInput('new_string is required.', 'Give "" to delete.');
  const given = edits ?? [{ old_string, new_string: new_string ?? '', replace_all }];
  const unknown = [...new Set(given.flatMap(Object.keys))].filter((key) => !Object.hasOwn(FIELDS, key));
  const misplaced = unknown.find((key) => CALL_ARGUMENT.test(key));
  if (misplaced) throw badInput(`${misplaced} does not go inside an edit, so nothing was written.`);
  if (unknown.length > 0) warnings.add(`Ignored unknown ${ellipsize(unknown.join(', '), 200)} inside an edit.`);
  return eachEdit(given, (edit) => toEdit(edit, rev));
}

function toEdit(edit: z.output<typeof EDIT>, rev: string | undefined): Edit {
  const { old_string, symbol, start, end, position = 'replace' } = edit;
  const newText = toLf(edit.new_string);
  const forms = Object.entries({ old_string, symbol, start: start ?? end }).filter(([, value]) => value !== undefined);
  if (forms.length === 0)
    throw badInput(
      'The edit has no target.',
      'Give a non-empty old_string, a symbol, or a start anchor. To create or fill a file, use another tool.',
    );
  if (forms.length > 1)
    throw badInput(`${forms.map(([name]) => name).join(' and ')} do not mix in one edit.`, 'Keep one.');
  if (old_string !== undefined) {
    if (position !== 'replace')
      throw badInput(
        'position does not go with old_string.',
        'Repeat the old text in new_string, or use symbol or start.',
      );
    return { form: 'text', oldText: toLf(old_string), newText, replaceAll: !!edit.replace_all };
  }
  if (edit.replace_all) throw badInput('replace_all goes only with old_string.', 'Drop it.');
  if (symbol !== undefined) {
    if (rev === undefined) throw needsRev('symbol');
    return { form: 'symbol', address: symbol, newText, position };
  }

  const [first, last] = [toAnchor('start', start), toAnchor('end', end ?? start)];
  if (last.line < first.line) throw badInput(`end ${last.text} lies before start ${first.text}.`, 'Swap them.');
  // Line numbers are refused later, with the anchors and the rev to use instead.
  if (rev === undefined && !isBareNumber(first)) throw needsRev('anchor');
  return { form: 'lines', start: first, end: last, newText, position };
}

function needsRev(form: string): KeyholeError {
  return badInput(`An edit by ${form} needs rev, beside path.`, 'Copy it from the first line of the read.');
}

function toAnchor(name: string, given = ''): Anchor {
  const anchor = parseAnchor(given) ?? bareNumber(given);
  if (anchor) return anchor;
  throw badInput(
    `${name} must be an anchor such as "12ab", not ${JSON.stringify(ellipsize(given, 40))}.`,
    'Read the lines with gutter "anchors", or use old_string.',
  );
}

const REPORTED_FAILURES = 3;
const ERRORS_OF_THE_CALL = new Set(['cancelled', 'timeout', 'unsupported']);

/** Runs `work` for each edit in turn. It goes on after a failure, so that one more call can mend several edits. */
export async function eachEdit<E, T>(edits: E[], work: (edit: E, index: number) => T | Promise<T>): Promise<T[]> {
  const results: T[] = [];
  const failures: { number: number; error: KeyholeError }[] = [];
  for (const [index, edit] of edits.entries()) {
    try {
      results.push(await work(edit, index));
    } catch (error) {
      if (edits.length === 1 || !(error instanceof KeyholeError) || ERRORS_OF_THE_CALL.has(error.code)) throw error;
      failures.push({ number: index + 1, error });
      if (failures.length === REPORTED_FAILURES) break;
    }
  }
  if (failures.length === 0) return results;

  const report = failures.map(({ number, error }) => `Edit ${number} of ${edits.length}: ${error.message}`).join('\n');
  const [{ number, error }] = failures;
  throw new KeyholeError(error.code, 'No edit was applied.', report, { ...error.details, edit: number });
}
