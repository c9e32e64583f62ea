import { z } from 'zod';
import { KeyholeError } from '../../core/errors';
import { formatRange, type LineRange, mergeRanges, parseRange } from '../../core/text/ranges';
import { ellipsize } from '../../core/text/strings';
import { GUTTER, integer, list, MAX_TOKENS, PATH, text, withinLimit } from '../shared/input';
import type { Input } from '../tool';

/** `{from, to}` items let ranges from a reply be passed back. A pair of numbers is a range too. */
const RANGE = z.preprocess((value) => {
  if (Array.isArray(value) && value.length === 2) return value.join('-');
  const { from, to } = (value ?? {}) as { from?: number; to?: number };
  return from === undefined ? value : `${from}-${to ?? from}`;
}, text());

export const LINES_INPUT = {
  path: PATH,
  from: integer(1).optional(),
  to: integer(1).optional(),
  ranges: list(RANGE).optional().describe('Instead of from/to, e.g. ["10-20","77"]'),
  offset: integer(0).optional(),
  limit: integer(0).optional(),
  max_lines: integer(0).optional(),
  since: text().optional().describe('An earlier rev: only what changed since'),
  column: integer(1).optional().describe('Continues a cut line'),
  gutter: GUTTER.describe('"anchors" to edit these lines by anchor'),
  max_tokens: MAX_TOKENS,
};

export type LinesInput = Input<typeof LINES_INPUT>;

/** The lines that the arguments ask for, sorted and merged but not yet clamped. For `since`, the whole file. */
export function requestedRanges(input: LinesInput): LineRange[] {
  const { from, to, ranges, offset, since } = input;
  const limit = input.limit ?? input.max_lines;
  const ways = Object.entries({ 'from/to': from ?? to, 'offset/limit': offset ?? limit, ranges, since }).filter(
    ([, value]) => value !== undefined,
  );
  if (ways.length > 1)
    throw new KeyholeError('bad_input', `${ways.map(([name]) => name).join(' and ')} do not mix. Give one of them.`);
  if (input.max_lines !== undefined && input.max_lines !== limit)
    throw new KeyholeError('bad_input', 'max_lines is another name for limit. Give one of them.');
  if (input.column && since) throw new KeyholeError('bad_input', 'column and since do not mix. Give from with column.');

  // "1,200" may be one number or two, so it is left to be refused.
  if (ranges)
    return mergeRanges(withinLimit(ranges.flatMap((item) => item.split(/(?<!\b\d\d?),|,(?!\d{3}\b)/))).map(toRange));
  if (offset !== undefined || limit !== undefined)
    return [{ from: (offset ?? 0) + 1, to: (offset ?? 0) + (limit ?? Infinity) }];
  return [checked({ from: from ?? 1, to: to ?? Infinity })];
}

function toRange(item: string): LineRange {
  const openStart = /^\s*(\d+)\s*-\s*$/.exec(item)?.[1];
  const range = openStart
    ? { from: Number(openStart), to: Infinity }
    : parseRange(item.replace(/\bL(?=\d)/g, '').replace(':', '-'));
  if (!range)
    throw new KeyholeError(
      'bad_input',
      `${JSON.stringify(ellipsize(item, 40))} is not a range. Write "10-20" or "77".`,
    );
  return checked(range);
}

export function checked(range: LineRange): LineRange {
  if (range.from < 1)
    throw new KeyholeError('bad_input', `The range ${formatRange(range)} starts below 1. Lines count from 1.`);
  if (range.to < range.from)
    throw new KeyholeError('bad_input', `The range ${formatRange(range)} ends before it starts. Swap its bounds.`);
  return range;
}
