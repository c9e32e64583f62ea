import { LIMITS } from '../base/limits';
import { type Gutter, narrowRow, type Row, type RowOptions } from '../text/rows';
import type { Call } from '../tools/tool';

/** Either may be infinite. */
export interface Budget {
  bytes: number;
  tokens: number;
}

const FIRST_TRY = 256;
/** A reply this close to its token budget is not worth another exact count. */
const FULL_ENOUGH = 0.98;
/** Even runs of spaces seldom pack more into a token. */
const MOST_CHARACTERS_PER_TOKEN = 32;
const SHORTEST_PART_OF_A_LINE = 8;
/** Cutting a line of fewer bytes saves no more than its marker and its column cost. */
const SHORTEST_WORTH_CUTTING = 80;

/** For what the caller names: lines, a symbol, a file. */
export function namedBudget({ settings, tokenBudget, spills }: Call, maxTokens?: number): Budget {
  return {
    bytes: spills ? LIMITS.pageBytes : Infinity,
    tokens: Math.min(maxTokens ?? Infinity, settings.maxReplyTokens || Infinity, tokenBudget ?? Infinity),
  };
}

/** For what Keyhole picks, in a reply that already holds `spentBytes` of what was named. */
export function pickedBudget(call: Call, maxTokens?: number, spentBytes = 0): Budget {
  const named = namedBudget(call, maxTokens);
  return maxTokens === undefined ? { ...named, bytes: Math.min(named.bytes, spentBytes + LIMITS.pageBytes) } : named;
}

/** More text than this is not worth reading for a reply within `budget`. */
export function mostCharacters({ bytes, tokens }: Budget): number {
  return Math.min(bytes, tokens * MOST_CHARACTERS_PER_TOKEN, LIMITS.editBytes);
}

export function lineWidth({ settings }: Call): number {
  return settings.maxReplyTokens === 0 ? Infinity : LIMITS.lineWidth;
}

/** How to read the lines that the caller names, for a reply within `budget`. */
export function rowOptions(call: Call, budget: Budget, gutter: Gutter = 'none'): RowOptions & { maxLength: number } {
  const maxLength = mostCharacters(budget);
  return { gutter, maxLength, width: Math.min(lineWidth(call), Math.max(LIMITS.lineWidth, maxLength)) };
}

/** The share of `budget` that `text` takes, or a bound on it that is right about whether it fits. */
export async function shareOf(text: string, budget: Budget, call: Call): Promise<number> {
  const bytes = Buffer.byteLength(text);
  // No token is shorter than a byte, so small replies never load the tokenizer.
  if (bytes > budget.bytes || bytes <= budget.tokens) return bytes / Math.min(budget.bytes, budget.tokens * 4);
  const tokens = await call.analyzer.countTokens(text, budget.tokens, call.signal);
  return Math.max(bytes / budget.bytes, tokens / budget.tokens);
}

/** A count that was tried, and the share of the budget that its text takes. */
interface Trial {
  count: number;
  share: number;
}

/** The largest count up to `most` for which `render` fits `budget`, or 0. The text must grow with the count. */
export async function fit(
  most: number,
  render: (count: number) => string,
  budget: Budget,
  call: Call,
): Promise<number> {
  if (budget.bytes === Infinity && budget.tokens === Infinity) return most;
  const tryCount = async (count: number): Promise<Trial> => ({
    count,
    share: await shareOf(render(count), budget, call),
  });

  let fits: Trial = { count: 0, share: 0 };
  let fails: Trial | undefined;
  for (let step = 0; !isSettled(fits, fails, most); step++) {
    const trial = await tryCount(fails ? countBetween(fits, fails, step) : Math.min(most, countAbove(fits)));
    if (trial.share <= 1) fits = trial;
    else fails = trial;
  }
  // The whole needs no note on how to go on, so it may fit where a little less did not.
  const isNearlyWhole = fails && fails.count < most && most - fits.count <= Math.max(40, most * 0.05);
  return isNearlyWhole && (await tryCount(most)).share <= 1 ? most : fits.count;
}

function isSettled(fits: Trial, fails: Trial | undefined, most: number): boolean {
  if (!fails) return fits.count >= most;
  return fails.count - fits.count === 1 || fits.share >= FULL_ENOUGH;
}

/** Aims a little past the budget, so as to get an upper bound soon. */
function countAbove({ count, share }: Trial): number {
  if (count === 0) return FIRST_TRY;
  const growth = Math.min(16, Math.max(1.25, 1.1 / share));
  return Math.ceil(count * growth);
}

/** Interpolation is quick on even text; halving at every third step bounds the cost on uneven text. */
function countBetween(fits: Trial, fails: Trial, step: number): number {
  const along = step % 3 === 2 ? 0.5 : (0.995 - fits.share) / (fails.share - fits.share);
  const advance = Math.floor(along * (fails.count - fits.count));
  return Math.min(fails.count - 1, fits.count + Math.max(1, advance));
}

/** The leading rows that fit. If not even one does, the start of the first, so that paging always moves on. */
export async function fitRows<R extends Row>(
  rows: R[],
  render: (rows: R[]) => string,
  budget: Budget,
  call: Call,
): Promise<R[]> {
  const count = await fit(rows.length, (some) => render(rows.slice(0, some)), budget, call);
  if (count > 0 || rows.length === 0) return rows.slice(0, count);
  const narrowed = (width: number): R[] => [{ ...rows[0], ...narrowRow(rows[0], width) }];
  const width = await fit(rows[0].text.length, (some) => render(narrowed(some)), budget, call);
  if (width === 0 && Buffer.byteLength(rows[0].text) < SHORTEST_WORTH_CUTTING) return rows.slice(0, 1);
  return narrowed(Math.max(width, SHORTEST_PART_OF_A_LINE));
}
