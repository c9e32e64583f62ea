import { groupBy, partitionPoint } from '../../base/collections';
import { KeyholeError } from '../../base/errors';
import { detectLanguage } from '../../outline/language';
import type { Fault } from '../../outline/model';
import { formatRanges, mergeRanges } from '../../text/ranges';
import { formatRows, readRows } from '../../text/rows';
import type { Snapshot } from '../../text/snapshot';
import { type Span, touches } from '../../text/span';
import { resultSpans, type Splice } from '../../text/splices';
import type { FileRef } from '../../workspace/workspace';
import { isParsable, outlineOf } from '../open';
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
    `The edit would add a syntax error at line ${formatRanges(ranges, 3)}${cause}, so nothing was written.`,
    `Fix new_string. ${OVERRIDE} The result would be:\n${excerpt}`,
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
      'The file could not be parsed to check the edit, so nothing was written.',
      OVERRIDE,
    );
  }
}

/** The parse errors in `after` that the splices caused. Errors that were there before do not count. */
export function addedFaults(before: readonly Fault[], after: readonly Fault[], splices: readonly Splice[]): Fault[] {
  const written = resultSpans(splices);
  const moved = (offset: number, edge: keyof Span): number => {
    const index = partitionPoint(splices.length, (at) => splices[at].start <= offset) - 1;
    if (index < 0) return offset;
    return offset <= splices[index].end ? written[index][edge] : offset + written[index].end - splices[index].end;
  };
  const oldPieces = before.map(({ piece }) => ({ start: moved(piece.start, 'start'), end: moved(piece.end, 'end') }));

  return [...groupBy(after, ({ piece }) => piece.start).values()].flatMap((faults) => {
    const { piece } = faults[0];
    const excused = oldPieces.filter((old) => touches(old, piece)).length;
    if (excused === 0) return faults;
    // Recovery is erratic in text that is already broken, so there only more errors, and at the edit, count.
    return faults.length > excused ? faults.filter((fault) => written.some((span) => touches(span, fault))) : [];
  });
}
