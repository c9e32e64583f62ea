// A refusal carries what the next call needs, so that this call can be the edit and not another read.
import { KeyholeError } from '../../core/errors';
import { formatRange, type LineRange } from '../../core/text/ranges';
import type { Snapshot } from '../../core/text/snapshot';
import { formatCount } from '../../core/text/strings';
import { fit, pickedBudget } from '../shared/budget';
import { stack } from '../shared/layout';
import type { Call } from '../tool';
import { targetsExcerpt } from './excerpt';
import type { Place } from './locator';

const STALE_CONTEXT = 3;
const LISTED_DOUBTS = 5;
const LISTED_MATCHES = 20;
/** Of more matches than this, one is unlikely to be picked by eye. */
const SHOWN_MATCHES = 6;
export const COUNTED_MATCHES = 1000;

/** Gives fresh anchors for every target of the call, in doubt or not. */
export async function staleError(call: Call, current: Snapshot, places: Place[]): Promise<KeyholeError> {
  const targets = places.flatMap(({ range }) => range ?? []);
  const doubts = [...new Set(places.flatMap(({ doubt }) => doubt ?? []))].slice(0, LISTED_DOUBTS);
  const advice =
    targets.length > 0 && current.totalLines > 0
      ? `Check these lines, then edit with rev ${current.rev} and these anchors:`
      : `Read the file again; it is now rev ${current.rev}.`;
  const lead = `${doubts.join(' ')} Nothing was written. ${advice}`;
  const { text, ranges } = await targetsExcerpt(call, current, lead, targets, STALE_CONTEXT);
  const code = places.some(({ isBadInput }) => isBadInput) ? 'bad_input' : 'stale';
  return new KeyholeError(code, text, { rev: current.rev, affected_ranges: ranges });
}

export async function ambiguousError(call: Call, current: Snapshot, matches: LineRange[]): Promise<KeyholeError> {
  const candidates = matches.slice(0, LISTED_MATCHES);
  const times = matches.length > COUNTED_MATCHES ? `over ${formatCount(COUNTED_MATCHES)}` : matches.length;
  const lines =
    [...new Set(candidates.map(formatRange))].join(', ') + (matches.length > candidates.length ? ', …' : '');
  const lead = `old_string matches ${times} times, at lines ${lines}. Add surrounding text`;
  if (matches.length > SHOWN_MATCHES)
    return new KeyholeError('ambiguous', `${lead}, or set replace_all.`, { candidates });

  const advice = `${lead}, set replace_all, or use start with rev ${current.rev}:`;
  const { text } = await targetsExcerpt(call, current, advice, matches, 1);
  return new KeyholeError('ambiguous', text, { candidates, rev: current.rev });
}

/** Drops the last lines of a refusal that is over the budget. */
export async function withinBudget(call: Call, error: KeyholeError): Promise<KeyholeError> {
  const [lead, ...lines] = error.message.split('\n');
  const render = (count: number): string =>
    stack(lead, ...lines.slice(0, count), count < lines.length && '[Cut short. Read these lines for the rest.]');
  const count = await fit(lines.length, render, pickedBudget(call), call);
  return count === lines.length ? error : new KeyholeError(error.code, render(count), error.details);
}
