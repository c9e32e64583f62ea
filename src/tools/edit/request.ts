import type { z } from 'zod';
import type { Edit } from '../../core/edit/edit';
import { KeyholeError } from '../../core/errors';
import { type Anchor, parseAnchor } from '../../core/text/anchors';
import { toLf } from '../../core/text/lines';
import { ellipsize } from '../../core/text/strings';
import { choice, flag, list, PATH, record, text } from '../shared/input';
import type { Input } from '../tool';

const EDIT = record({
  old_string: text().optional(),
  new_string: text().describe('Written literally; "" deletes'),
  replace_all: flag().optional(),
  symbol: text().optional(),
  start: text().optional().describe('An anchor such as "12ab", from a read with gutter "anchors"'),
  end: text().optional(),
  position: choice('replace', 'before', 'after').optional(),
});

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

const refuse = (message: string): KeyholeError => new KeyholeError('bad_input', message);

/** Runs `work` for one edit of `count`, and names that edit in what it throws. */
export async function forEdit<T>(position: number, count: number, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (count === 1 || !(error instanceof KeyholeError)) throw error;
    const message = `No edit was applied. Edit ${position + 1} of ${count}: ${error.message}`;
    throw new KeyholeError(error.code, message, { ...error.details, edit: position + 1 });
  }
}

export async function requestedEdits({ edits, rev, old_string, new_string, replace_all }: EditInput): Promise<Edit[]> {
  if (edits && (old_string !== undefined || new_string || replace_all))
    throw refuse('Give edits, or old_string and new_string at the top level, not both.');
  if (!edits && old_string === undefined)
    throw refuse('Give edits: a list of {old_string, new_string}, {symbol, new_string} or {start, end, new_string}.');
  if (!edits && new_string === undefined) throw refuse('new_string is required. Give "" to delete.');
  const given = edits ?? [{ old_string, new_string: new_string ?? '', replace_all }];
  return Promise.all(given.map((edit, position) => forEdit(position, given.length, () => toEdit(edit, rev))));
}

function toEdit(edit: z.output<typeof EDIT>, rev: string | undefined): Edit {
  const { old_string, symbol, start, end, position = 'replace' } = edit;
  const newText = toLf(edit.new_string);
  const forms = Object.entries({ old_string, symbol, start: start ?? end }).filter(([, value]) => value !== undefined);
  if (forms.length === 0)
    throw refuse('The edit has no target. Give a non-empty old_string, a symbol, or a start anchor.');
  if (forms.length > 1) throw refuse(`${forms.map(([name]) => name).join(' and ')} do not mix in one edit. Keep one.`);
  if (old_string !== undefined) {
    if (position !== 'replace')
      throw refuse('position does not go with old_string. Repeat the old text in new_string, or use symbol or start.');
    return { form: 'text', oldText: toLf(old_string), newText, replaceAll: !!edit.replace_all };
  }
  if (edit.replace_all) throw refuse('replace_all goes only with old_string. Drop it.');
  if (rev === undefined)
    throw refuse(
      `An edit by ${symbol ? 'symbol' : 'anchor'} needs rev, from the first line of the read that showed it.`,
    );
  if (symbol !== undefined) return { form: 'symbol', address: symbol, newText, position };

  const [first, last] = [toAnchor('start', start), toAnchor('end', end ?? start)];
  if (last.line < first.line) throw refuse(`end ${last.text} lies before start ${first.text}. Swap them.`);
  return { form: 'lines', start: first, end: last, newText, position };
}

function toAnchor(name: string, given = ''): Anchor {
  const anchor = parseAnchor(given);
  if (anchor) return anchor;
  throw refuse(
    `${name} must be an anchor such as "12ab", not ${JSON.stringify(ellipsize(given, 40))}. Read the lines with gutter "anchors", or use old_string.`,
  );
}
