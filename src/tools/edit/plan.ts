import { touchedLines } from '../../history/timeline';
import { PlainText } from '../../text/endings';
import type { FileRef } from '../../workspace/workspace';
import { EDIT_LIMIT, readWhole } from '../open';
import type { Call } from '../tool';
import { type Draft, draftOf } from './draft';
import { guardSyntax } from './guard';
import { Locator } from './locate';
import { staleError } from './errors';
import { eachEdit, type Edit, type EditInput } from './request';
import { orderTargets, Splicer } from './splices';

export interface Plan extends Draft {
  replacements: number;
  /** Whether targets were carried over from an older revision. */
  retried: boolean;
  usedAnchors: boolean;
}

/** Works out, against the file as it is now, exactly what the edits would change. It writes nothing. */
export async function planEdits(call: Call, file: FileRef, edits: Edit[], input: EditInput): Promise<Plan> {
  const before = await readWhole(call, file, EDIT_LIMIT);
  const locator = new Locator(call, file, before, input.rev);
  const targets = await eachEdit(edits, (edit) => locator.locate(edit));
  if (targets.some(({ doubt }) => doubt)) throw await staleError(call, before, targets);

  const plain = new PlainText(before.lines);
  const versions = [...new Set([before.lines, locator.timeline?.base ?? before.lines])];
  const splicer = new Splicer(call, before, plain, versions);
  const splices = await eachEdit(edits, (edit, index) => splicer.splices(edit, targets[index], edits.slice(0, index)));
  const numbered = splices.flatMap((own, index) => own.map((splice) => ({ ...splice, edit: index + 1 })));
  const ordered = orderTargets(numbered, plain.lines);

  const draft = draftOf(before, plain.restore(ordered));
  if (!input.allow_syntax_errors) await guardSyntax(call, file, before, draft.after, draft.change.splices);
  return {
    ...draft,
    touched: touchedLines(plain.lines, ordered),
    replacements: ordered.length,
    retried: !locator.isCurrent && edits.some(({ form }) => form !== 'text'),
    usedAnchors: edits.some(({ form }) => form === 'lines'),
  };
}
