import { formatRow, readRows } from '../../core/text/rows';
import type { LineSource } from '../../core/text/source';
import type { Listing } from './listing';

const LINES = 20;
const WIDTH = 160;

/** For a file with nothing to outline, which must not look empty. */
export async function firstLines(source: LineSource, reason: string): Promise<Listing> {
  const to = Math.min(LINES, source.totalLines);
  const rows = to > 0 ? await readRows(source, { from: 1, to }, { gutter: 'none', width: WIDTH }) : [];
  return {
    steps: rows.length,
    fewestSteps: 0,
    at(steps) {
      const shown = rows.slice(0, steps);
      const isWhole = shown.length === source.totalLines && shown.every(({ rest }) => rest === 0);
      const what = source.totalLines === 0 ? 'It is empty.' : isWhole ? 'All of it:' : 'Its first lines:';
      const from = shown.length < source.totalLines ? shown.length + 1 : 1;
      const more = isWhole ? [] : [`[More: keyhole_read_lines {"from":${from}}, or keyhole_grep_file.]`];
      return { rows: [`${reason} ${what}`, ...shown.map(formatRow), ...more], nodes: [], omitted: 0 };
    },
  };
}
