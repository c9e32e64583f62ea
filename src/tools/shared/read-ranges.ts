import type { LineRange } from '../../core/text/ranges';
import { lengthOf, readRows, type Row, type RowOptions } from '../../core/text/rows';
import type { LineSource } from '../../core/text/source';

/** The rows of sorted `ranges`, up to about `maxLength` characters. `offset` holds for the first line only. */
export async function readRanges(
  source: LineSource,
  ranges: readonly LineRange[],
  options: Required<RowOptions>,
): Promise<Row[]> {
  const runs: Row[][] = [];
  let { offset, maxLength } = options;
  for (const range of ranges) {
    if (maxLength < 0) break;
    const rows = await readRows(source, range, { ...options, offset, maxLength });
    runs.push(rows);
    if (rows.at(-1)?.line !== range.to) break;
    maxLength -= lengthOf(rows);
    offset = 0;
  }
  return runs.flat();
}
