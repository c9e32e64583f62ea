import { longLineNote } from '../../replies/continuation';
import { formatRange } from '../../text/ranges';
import { formatRow, type Row } from '../../text/rows';
import { formatCount } from '../../text/strings';
import { type Match, sizeOf } from './matches';

/** Matches under their symbols. A line that several contexts share appears once. */
export function formatMatches(matches: Match[]): string {
  const lines: string[] = [];
  let lastPrinted = 0;
  for (const [index, { row, before, after, symbol }] of matches.entries()) {
    const nextMatch = matches[index + 1]?.row.line ?? Infinity;
    const rows = [...before, row, ...after].filter(({ line }) => line > lastPrinted && line < nextMatch);
    const startsGroup = symbol?.address !== matches[index - 1]?.symbol?.address;
    const followsGap = index > 0 && before.length > 0 && rows[0].line > lastPrinted + 1;
    if (startsGroup)
      lines.push(
        symbol ? `@@ ${symbol.address} ${formatRange(symbol)} ${symbol.item ?? ''}`.trimEnd() : '@@ top level',
      );
    else if (followsGap) lines.push('--');
    lines.push(...rows.map(formatMatchRow));
    lastPrinted = rows[rows.length - 1].line;
  }
  return lines.join('\n');
}

/** Says how to read what the `shown` matches lost. The first may be shown as less than `wholeFirst`. */
export function cutNote(shown: Match[], wholeFirst: Match): string | undefined {
  if (sizeOf(shown[0]) < sizeOf(wholeFirst)) {
    const { row, before, after } = wholeFirst;
    const range = { from: row.line - before.length, to: row.line + after.length };
    return `[Cut. All: keyhole_read_lines ${JSON.stringify(range)}]`;
  }
  const rows = shown.map(({ row }) => row);
  return longLineNote(rows, 'keyhole_read_lines');
}

/** In JSON the line has a field of its own, so the text has a gutter only on request. */
export function matchToJson({ row, before, after, symbol }: Match, withGutter: boolean): object {
  const toText = (shown: Row): string => formatMatchRow(withGutter ? shown : { ...shown, gutter: '' });
  return { line: row.line, text: toText(row), before: before.map(toText), after: after.map(toText), symbol };
}

function formatMatchRow(row: Row): string {
  if (row.offset === 0) return formatRow(row);
  return formatRow({ ...row, text: ` …[+${formatCount(row.offset)} chars] ${row.text}` });
}
