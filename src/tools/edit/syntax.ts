import { addedFaults } from '../../core/edit/guard';
import type { Splice } from '../../core/edit/splice';
import { KeyholeError } from '../../core/errors';
import { detectLanguage } from '../../core/language';
import type { Fault } from '../../core/outline/model';
import type { FileRef } from '../../core/ports';
import { formatRanges, mergeRanges } from '../../core/text/ranges';
import { formatRows, readRows } from '../../core/text/rows';
import type { Snapshot } from '../../core/text/snapshot';
import { isParsable, outlineOf } from '../shared/open';
import type { Call } from '../tool';

const CONTEXT = 2;
const MOST_LINES = 16;
const WIDTH = 200;
const UNCHECKED = 'The file is too large to parse, so its syntax was not checked.';
const OVERRIDE = 'If the code is valid, set allow_syntax_errors.';

/** Refuses an edit that adds a parse error. */
export async function guardSyntax(
  call: Call,
  file: FileRef,
  before: Snapshot,
  after: Snapshot,
  splices: Splice[],
): Promise<void> {
  if (!detectLanguage(call.analyzer.languages, file, before.text)) return;
  if (!isParsable(after)) {
    call.warnings.add(UNCHECKED);
    return;
  }
  const faults = await faultsOf(call, file, after);
  const added = faults.length > 0 ? addedFaults(await faultsOf(call, file, before), faults, splices) : [];
  if (added.length === 0) return;

  const ranges = mergeRanges(added.map((fault) => after.lines.rangeOf(fault)));
  const from = Math.max(1, ranges[0].from - CONTEXT);
  const to = Math.min(after.totalLines, ranges[0].to + CONTEXT, from + MOST_LINES - 1);
  const excerpt = formatRows(await readRows(after, { from, to }, { gutter: 'numbers', width: WIDTH }));
  const cause = added[0].message ? ` (${added[0].message})` : '';
  throw new KeyholeError(
    'syntax',
    `The edit would add a syntax error at line ${formatRanges(ranges, 3)}${cause}, so nothing was written. Fix new_string. ${OVERRIDE} The result would be:\n${excerpt}`,
    { ranges },
  );
}

async function faultsOf(call: Call, file: FileRef, snapshot: Snapshot): Promise<Fault[]> {
  try {
    const outline = (await outlineOf(call, file, snapshot))?.outline;
    if (outline?.isUnchecked) call.warnings.add(UNCHECKED);
    return outline?.faults ?? [];
  } catch (error) {
    if (!(error instanceof KeyholeError) || error.code === 'cancelled') throw error;
    throw new KeyholeError(
      error.code,
      `The file could not be parsed to check the edit, so nothing was written. ${OVERRIDE}`,
    );
  }
}
