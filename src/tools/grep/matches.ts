import { KeyholeError } from '../../core/errors';
import { lineageOf, type OutlineSymbol, symbolAtLine, symbolAtOffset } from '../../core/outline/model';
import type { FileRef } from '../../core/ports';
import { formatRange } from '../../core/text/ranges';
import { formatRow, type Gutter, readRows, type Row } from '../../core/text/rows';
import { Snapshot } from '../../core/text/snapshot';
import type { LineSource } from '../../core/text/source';
import { formatCount } from '../../core/text/strings';
import { isParsable, outlineOf } from '../shared/open';
import type { Call } from '../tool';
import type { Hit } from './scan';

export interface Match {
  row: Row;
  before: Row[];
  after: Row[];
  symbol?: OutlineSymbol;
}

export type Labeller = (hit: Hit) => OutlineSymbol | undefined;

const WIDTH = 240;
const LEAD = 80;

/** Labels are a courtesy: a file that cannot be outlined is still searched. */
export async function labellerOf(call: Call, file: FileRef, source: LineSource): Promise<Labeller | undefined> {
  if (!(source instanceof Snapshot) || !isParsable(source)) return undefined;
  try {
    const symbols = (await outlineOf(call, file, source))?.outline.symbols ?? [];
    return ({ line, column }) => {
      const innermost = symbolAtOffset(symbols, source.lines.start(line) + column);
      const onLine = column < WIDTH ? symbolAtLine(symbols, line) : undefined;
      // A match in the indentation or a trailing comment lies outside the symbol that owns the line.
      const owner =
        onLine && onLine.parent === (innermost?.index ?? -1) && source.lines.line(line).length <= WIDTH
          ? onLine
          : innermost;
      return lineageOf(symbols, owner).find(({ detail }) => !detail);
    };
  } catch (error) {
    if (!(error instanceof KeyholeError) || error.code === 'cancelled') throw error;
    call.warnings.add('The file could not be outlined, so matches name no symbols.');
    return undefined;
  }
}

export async function readMatch(
  source: LineSource,
  hit: Hit,
  context: number,
  gutter: Gutter,
  label?: Labeller,
): Promise<Match> {
  const { line, column } = hit;
  const range = { from: Math.max(1, line - context), to: Math.min(source.totalLines, line + context) };
  const rows = await readRows(source, range, { gutter, width: WIDTH });
  let row = rows[line - range.from];
  if (row.rest > 0 && column > LEAD)
    [row] = await readRows(source, { from: line, to: line }, { gutter, width: WIDTH, offset: column - LEAD });
  return {
    row,
    before: rows.slice(0, line - range.from),
    after: rows.slice(line - range.from + 1),
    symbol: label?.(hit),
  };
}

export function formatMatchRow(row: Row): string {
  return formatRow(row.offset > 0 ? { ...row, text: ` …[+${formatCount(row.offset)} chars] ${row.text}` } : row);
}

/** Matches under their symbols. A line that several contexts share appears once. */
export function formatMatches(matches: Match[]): string[] {
  const lines: string[] = [];
  let printed = 0;
  matches.forEach(({ row, before, after, symbol }, index) => {
    const nextMatch = matches[index + 1]?.row.line ?? Infinity;
    const rows = [...before, row, ...after].filter(({ line }) => line > printed && line < nextMatch);
    if (symbol !== matches[index - 1]?.symbol)
      lines.push(symbol ? `@@ ${symbol.address} ${formatRange(symbol)}` : '@@ top level');
    else if (index > 0 && before.length > 0 && rows[0].line > printed + 1) lines.push('--');
    lines.push(...rows.map(formatMatchRow));
    printed = rows[rows.length - 1].line;
  });
  return lines;
}
