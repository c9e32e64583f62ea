// A refusal carries what the next call needs, so that this call can be the edit and not another read.
import { KeyholeError } from '../../base/errors';
import { LIMITS } from '../../base/limits';
import { fit, fitRows, pageBudget } from '../../replies/budget';
import { formatExcerpt } from '../../replies/edit';
import { type ShownRange, stack, toRanges } from '../../replies/layout';
import { lineCount } from '../../text/hunks';
import { clampRanges, formatRange, type LineRange, mergeRanges } from '../../text/ranges';
import { readRanges, type Row } from '../../text/rows';
import type { Snapshot } from '../../text/snapshot';
import { ellipsize, formatCount } from '../../text/strings';
import type { Call } from '../tool';
import type { Target } from './locate';

const STALE_CONTEXT = 3;
const LISTED_DOUBTS = 5;
const LISTED_MATCHES = 20;
/** Of more matches than this, one is unlikely to be picked by eye. */
const SHOWN_MATCHES = 6;
export const COUNTED_MATCHES = 1000;

const REPORTED_FAILURES = 3;
const ERRORS_OF_THE_CALL = new Set(['cancelled', 'timeout', 'unsupported']);
const NONE_APPLIED = 'No edit was applied.';

/** Runs `work` for each of these edits, of `total` in the call. An error says which edits failed. */
export async function eachEdit<E extends { number: number }, T>(
  call: Call,
  edits: E[],
  total: number,
  work: (edit: E) => T | Promise<T>,
): Promise<T[]> {
  if (total === 1) return [await work(edits[0])];
  const blame = ({ number }: E, { code }: KeyholeError): Blame | undefined =>
    ERRORS_OF_THE_CALL.has(code) ? undefined : { name: `Edit ${number} of ${total}`, details: { edit: number } };
  return eachOf(call, edits, work, blame);
}

/** Runs `work` for each file of a call that has several. An error says which files failed. */
export function eachFile<F, T>(
  call: Call,
  files: F[],
  pathOf: (file: F) => string,
  work: (file: F) => Promise<T>,
): Promise<T[]> {
  const blame = (file: F, { code }: KeyholeError): Blame | undefined =>
    code === 'cancelled' ? undefined : { name: ellipsize(pathOf(file), 200), details: { path: pathOf(file) } };
  return eachOf(call, files, work, blame);
}

interface Blame {
  name: string;
  details: Record<string, unknown>;
}

/** Goes on after a failure, so that one more call can mend several. The first gives the code and the details. */
async function eachOf<Item, T>(
  { audience = 'agent' }: Call,
  items: Item[],
  work: (item: Item) => T | Promise<T>,
  blame: (item: Item, error: KeyholeError) => Blame | undefined,
): Promise<T[]> {
  const results: T[] = [];
  const failures: (Blame & { error: KeyholeError })[] = [];
  for (const item of items) {
    try {
      results.push(await work(item));
    } catch (error) {
      const blamed = error instanceof KeyholeError && blame(item, error);
      if (!blamed) throw error;
      if (failures.push({ ...blamed, error }) === REPORTED_FAILURES) break;
    }
  }
  if (failures.length === 0) return results;

  const reports = failures.map(({ name, error }) => {
    const message = error.messageFor(audience).replace(`${NONE_APPLIED} `, '');
    return message.startsWith(`${name} `) ? message : `${name}: ${message}`;
  });
  const [{ error, details }] = failures;
  throw new KeyholeError(error.code, NONE_APPLIED, reports.join('\n'), { ...error.details, ...details });
}

/** Gives fresh anchors for every target of the call, in doubt or not. */
export async function staleError(call: Call, current: Snapshot, targets: Target[]): Promise<KeyholeError> {
  const wanted = targets.flatMap(({ range }) => range ?? []);
  const doubts = [...new Set(targets.flatMap(({ doubt }) => doubt ?? []))].slice(0, LISTED_DOUBTS);
  const advice =
    wanted.length > 0 && current.totalLines > 0
      ? `Check these lines, then edit with rev ${current.rev} and these anchors:`
      : `Read the file again; it is now rev ${current.rev}.`;
  const reason = `${doubts.join(' ')} Nothing was written.`;
  const { text, ranges } = await targetsExcerpt(call, current, `${reason} ${advice}`, wanted, STALE_CONTEXT);
  const code = targets.some(({ isBadInput }) => isBadInput) ? 'bad_input' : 'stale';
  return new KeyholeError(code, reason, text.slice(reason.length + 1), { rev: current.rev, affected_ranges: ranges });
}

export async function ambiguousError(call: Call, current: Snapshot, matches: LineRange[]): Promise<KeyholeError> {
  const candidates = matches.slice(0, LISTED_MATCHES);
  const times = matches.length > COUNTED_MATCHES ? `over ${formatCount(COUNTED_MATCHES)}` : matches.length;
  const lines =
    [...new Set(candidates.map(formatRange))].join(', ') + (matches.length > candidates.length ? ', …' : '');
  const reason = `old_string matches ${times} times, at lines ${lines}.`;
  if (matches.length > SHOWN_MATCHES)
    return new KeyholeError('ambiguous', reason, 'Add surrounding text, name a symbol in within, or set replace_all.', {
      candidates,
    });

  const intro = `${reason} Add surrounding text, name a symbol in within, set replace_all, or use start with rev ${current.rev}:`;
  const { text } = await targetsExcerpt(call, current, intro, matches, 1);
  return new KeyholeError('ambiguous', reason, text.slice(reason.length + 1), { candidates, rev: current.rev });
}

/** Drops the last lines of a refusal that is over the budget. */
export async function withinBudget(call: Call, error: KeyholeError): Promise<KeyholeError> {
  const { code, reason, details } = error;
  const message = error.messageFor(call.audience ?? 'agent');
  const [intro, ...lines] = message.slice(reason.length + 1).split('\n');
  const render = (count: number): string =>
    stack(intro, ...lines.slice(0, count), count < lines.length && '[Cut short. Read these lines for the rest.]');
  const count = await fit(lines.length, (some) => `${reason} ${render(some)}`, pageBudget(call), call);
  return count === lines.length ? error : new KeyholeError(code, reason, render(count), details);
}

const EDGE_LINES = 8;

export function anchoredRows(source: Snapshot, ranges: LineRange[]): Promise<Row[]> {
  return readRanges(source, ranges, { gutter: 'anchors', width: 400, offset: 0, maxLength: LIMITS.pageBytes });
}

/** Shows targets with `context` lines around them. Short of room, it keeps their ends, which an edit needs most. */
async function targetsExcerpt(
  call: Call,
  source: Snapshot,
  intro: string,
  targets: LineRange[],
  context: number,
): Promise<{ text: string; ranges: ShownRange[] }> {
  const total = source.totalLines;
  const padded = targets.map(({ from, to }) => ({ from: Math.min(from, total) - context, to: to + context }));
  const choices = [
    padded,
    padded.flatMap((range) => edgesOf(range, EDGE_LINES)),
    targets.flatMap((range) => edgesOf(range, 1)),
  ].map((ranges) => mergeRanges(clampRanges(ranges, total)));

  for (let index = 0; ; index++) {
    const wanted = choices[index];
    const render = (rows: Row[]): string => stack(intro, formatExcerpt(rows, wanted, index === 0) || false);
    const rows = await fitRows(await anchoredRows(source, wanted), render, pageBudget(call), call);
    if (rows.at(-1)?.line === wanted.at(-1)?.to || index === choices.length - 1)
      return { text: render(rows), ranges: toRanges(rows) };
  }
}

function edgesOf(range: LineRange, lines: number): LineRange[] {
  if (lineCount(range) <= 2 * lines) return [range];
  return [
    { from: range.from, to: range.from + lines - 1 },
    { from: range.to - lines + 1, to: range.to },
  ];
}
