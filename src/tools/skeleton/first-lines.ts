import { formatRow, isCut, readRows, type Row } from '../../text/rows';
import type { LineSource } from '../../text/source';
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
    at: (count) => ({ rows: preview(reason, rows.slice(0, count), source.totalLines), nodes: [], omitted: 0 }),
  };
}

function preview(reason: string, shown: Row[], totalLines: number): string[] {
  if (totalLines === 0) return [`${reason} It is empty.`];
  const hasEveryLine = shown.length === totalLines;
  if (hasEveryLine && !shown.some(isCut)) return [`${reason} All of it:`, ...shown.map(formatRow)];
  const more = JSON.stringify({ from: hasEveryLine ? 1 : shown.length + 1 });
  return [
    `${reason} Its first lines:`,
    ...shown.map(formatRow),
    `[More: keyhole_read_lines ${more}, or keyhole_grep_file.]`,
  ];
}
