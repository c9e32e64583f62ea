import { groupBy } from '../groups';
import type { Fault } from '../outline/model';
import { partitionPoint } from '../search';
import { type Span, touches } from '../text/span';
import { resultSpans, type Splice } from './splice';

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
