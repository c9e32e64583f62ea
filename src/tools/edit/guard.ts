import { KeyholeError } from '../../base/errors';
import { formatRanges, type LineRange, mergeRanges, rangesOverlap } from '../../text/ranges';
import { formatRows, readRows } from '../../text/rows';
import type { Snapshot } from '../../text/snapshot';
import { resultSpans, type Splice } from '../../text/splices';
import { ellipsize } from '../../text/strings';
import type { FileRef } from '../../workspace/workspace';
import type { Call } from '../tool';
import { type Finding, inspectEdit, OVERRIDE } from './inspection';

const CONTEXT = 2;
const MOST_LINES = 16;
const LISTED_RANGES = 3;
const WIDTH = 200;

/** Refuses an edit that surely adds a syntax error. One that may, or that nothing checked, gets a note. */
export async function guardSyntax(
  call: Call,
  file: FileRef,
  before: Snapshot,
  after: Snapshot,
  splices: Splice[],
): Promise<void> {
  if (splices.length === 0) return;
  const { errors, doubts, obstacle, unchecked } = await inspectEdit(call, file, before, after, splices);
  if (errors.length > 0) throw await refusal(after, errors, splices);
  if (doubts.length > 0) call.warnings.add(`Possible syntax error at ${describe(after, doubts)}: check it.`);
  else if (obstacle) {
    call.warnings.add(
      `The syntax was not checked in full: the parser already failed at ${describe(after, [obstacle])}.`,
    );
  }
  if (unchecked) call.warnings.add(unchecked);
}

async function refusal(after: Snapshot, errors: Finding[], splices: Splice[]): Promise<KeyholeError> {
  const ranges = rangesOf(after, errors);
  const rows = await readRows(after, excerptOf(after, ranges[0], splices), { gutter: 'numbers', width: WIDTH });
  return new KeyholeError(
    'syntax',
    `The edit would add a syntax error at ${describe(after, errors)}, so nothing was written.`,
    `Fix new_string. ${OVERRIDE} The result would be:\n${formatRows(rows)}`,
    { ranges },
  );
}

/** The lines around the error. A lost `}` is noticed far below, and then it is the edit that has to be seen. */
function excerptOf({ lines, totalLines }: Snapshot, error: LineRange, splices: Splice[]): LineRange {
  const written = resultSpans(splices);
  const end = lines.end(Math.min(error.to, totalLines));
  const nearest = lines.rangeOf(written.findLast(({ start }) => start <= end) ?? written[0]);
  const isNear = rangesOverlap(error, { from: nearest.from - CONTEXT, to: nearest.to + CONTEXT });
  const shown = isNear
    ? error
    : { from: Math.max(nearest.from, nearest.to - MOST_LINES + 2 * CONTEXT + 1), to: nearest.to };
  const from = Math.max(1, shown.from - CONTEXT);
  return { from, to: Math.min(totalLines, shown.to + CONTEXT, from + MOST_LINES - 1) };
}

function describe(after: Snapshot, findings: Finding[]): string {
  const { message } = findings[0];
  const cause = message ? ` (${ellipsize(message.replace(/\s+/g, ' '), WIDTH)})` : '';
  return `line ${formatRanges(rangesOf(after, findings), LISTED_RANGES)}${cause}`;
}

function rangesOf({ lines }: Snapshot, findings: Finding[]): LineRange[] {
  return mergeRanges(findings.map((finding) => lines.rangeOf(finding)));
}
