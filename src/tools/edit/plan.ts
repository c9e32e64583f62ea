import type { Edit } from '../../core/edit/edit';
import { PlainText } from '../../core/edit/endings';
import { touchedLines } from '../../core/edit/lineage';
import { orderTargets } from '../../core/edit/targets';
import type { FileRef } from '../../core/ports';
import { EDIT_LIMIT, readWhole } from '../shared/open';
import type { Call } from '../tool';
import { eachEdit } from './batch';
import { type Draft, draftOf } from './draft';
import { Locator } from './locator';
import { staleError } from './refusals';
import type { EditInput } from './request';
import { Splicer } from './splices';
import { guardSyntax } from './syntax';

export interface Plan extends Draft {
  replacements: number;
  /** Whether targets were carried over from an older revision. */
  retried: boolean;
}

/** Works out, against the file as it is now, exactly what the edits would change. It writes nothing. */
export async function planEdits(call: Call, file: FileRef, edits: Edit[], input: EditInput): Promise<Plan> {
  const before = await readWhole(call, file, EDIT_LIMIT);
  const locator = new Locator(call, file, before, input.rev);
  const places = await eachEdit(edits, (edit) => locator.place(edit));
  if (places.some(({ doubt }) => doubt)) throw await staleError(call, before, places);

  const plain = new PlainText(before.lines);
  const versions = [...new Set([before.lines, locator.timeline?.base ?? before.lines])];
  const splicer = new Splicer(call, before, plain, versions);
  const splices = await eachEdit(edits, (edit, index) => splicer.splices(edit, places[index], edits.slice(0, index)));
  const numbered = splices.flatMap((own, index) => own.map((splice) => ({ ...splice, edit: index + 1 })));
  const targets = orderTargets(numbered, plain.lines);

  const draft = draftOf(before, plain.restore(targets));
  if (!input.allow_syntax_errors) await guardSyntax(call, file, before, draft.after, draft.change.splices);
  return {
    ...draft,
    touched: touchedLines(plain.lines, targets),
    replacements: targets.length,
    retried: !locator.isCurrent && edits.some(({ form }) => form !== 'text'),
  };
}
