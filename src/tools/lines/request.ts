import * as z from 'zod';
import { KeyholeError } from '../../base/errors';
import { checkedRange, type LineRange, mergeRanges, parseRange } from '../../text/ranges';
import { ellipsize } from '../../text/strings';
import { GUTTER, integer, list, MAX_TOKENS, PATH, text, withinLimit } from '../arguments/types';
import type { Input } from '../tool';

/** `{from, to}` items let ranges from a reply be passed back. A pair of numbers is a range too. */
const RANGE = z.preprocess((value) => {
  if (Array.isArray(value) && value.length === 2) return value.join('-');
  const { from, to } = (value ?? {}) as { from?: number; to?: number };
  return from === undefined ? value : `${from}-${to ?? from}`;
}, text('must be a range such as "10-20"'));

export const LINES_INPUT = {
  path: PATH,
  from: integer(1).optional(),
  to: integer(1).optional(),
  ranges: list(RANGE).optional().describe('e.g. ["10-20","77"]'),
  tail: integer(0).optional().describe('The last N lines'),
  offset: integer(0).optional(),
  limit: integer(0).optional(),
  max_lines: integer(0).optional(),
  since: text().optional().describe('An earlier rev: only what changed since'),
  column: integer(1).optional(),
  gutter: GUTTER.describe('"anchors" to edit these lines by anchor'),
  max_tokens: MAX_TOKENS,
};

export type LinesInput = Input<typeof LINES_INPUT>;

/** "1,200" may be one number or two, so its comma separates nothing and the item is refused. */
const RANGE_SEPARATOR = /(?<!\b\d\d?),|,(?!\d{3}\b)/;

/** The lines that the arguments ask for, sorted and merged but not yet clamped. For `since`, the whole file. */
export function requestedRanges(input: LinesInput, totalLines = 0): LineRange[] {
  refuseMixes(input);
  if (input.tail !== undefined) return [{ from: Math.max(1, totalLines - input.tail + 1), to: totalLines }];
  const { from = 1, to = Infinity, ranges, offset, limit = input.max_lines } = input;
  if (ranges) {
    const items = withinLimit(ranges.flatMap((item) => item.split(RANGE_SEPARATOR)));
    return mergeRanges(items.map(toRange));
  }
  if (offset === undefined && limit === undefined) return [checkedRange({ from, to })];
  const skipped = offset ?? 0;
  return [{ from: skipped + 1, to: skipped + (limit ?? Infinity) }];
}

function refuseMixes({ from, to, ranges, offset, limit, max_lines, tail, since, column }: LinesInput): void {
  const ways = { 'from/to': from ?? to, 'offset/limit': offset ?? limit ?? max_lines, ranges, tail, since };
  const used = Object.entries(ways).flatMap(([name, value]) => (value === undefined ? [] : name));
  if (used.length > 1)
    throw new KeyholeError('bad_input', `${used.join(' and ')} do not mix.`, { agent: 'Give one of them.' });
  if (limit !== undefined && max_lines !== undefined && limit !== max_lines) {
    throw new KeyholeError('bad_input', 'max_lines is another name for limit.', { agent: 'Give one of them.' });
  }
  if (column && since)
    throw new KeyholeError('bad_input', 'column and since do not mix.', { agent: 'Give from with column.' });
}

/** Also reads "10-" for the rest of the file, and "L10-L20" and "10:20" as other tools write them. */
function toRange(item: string): LineRange {
  const openStart = /^\s*(\d+)\s*-\s*$/.exec(item)?.[1];
  if (openStart) return checkedRange({ from: Number(openStart), to: Infinity });
  const range = parseRange(item.replace(/\bL(?=\d)/g, '').replace(':', '-'));
  if (range) return checkedRange(range);
  throw new KeyholeError(
    'bad_input',
    `${JSON.stringify(ellipsize(item, 40))} is not a range.`,
    'Write "10-20" or "77".',
  );
}
