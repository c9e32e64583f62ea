import { KeyholeError, messageOf } from '../../base/errors';
import { formatRanges, type LineRange } from '../../text/ranges';
import { formatCount } from '../../text/strings';

/** For quick picks and the status bar, which draw `$(name)` as an icon. */
export function escapeIcons(text: string): string {
  return text.replace(/\$\([\w-]+(~\w+)?\)/g, '\\$&');
}

/** For notifications, which make `[text](command:…)` a link and have no escape. */
export function breakLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** An error without the advice that only a model can follow, or the file text under it. */
export function forPeople(error: unknown): string {
  return (error instanceof KeyholeError ? error.messageFor('person') : messageOf(error)).split('\n', 1)[0];
}

/** "line 3", or "lines 3-9, 12" */
export function linesCalled(ranges: LineRange[], most: number): string {
  const isOneLine = ranges.length === 1 && ranges[0].from === ranges[0].to;
  return `${isOneLine ? 'line' : 'lines'} ${formatRanges(ranges, most)}`;
}

const COMPACT = { notation: 'compact', maximumSignificantDigits: 2 } as const;
let compact: Intl.NumberFormat | undefined;

/** An estimate, short enough for a row: ~96, ~1.3K, ~2.1M. */
export function roughly(tokens: number): string {
  return `~${tokens < 1000 ? tokens : (compact ??= new Intl.NumberFormat('en', COMPACT)).format(tokens)}`;
}

/** "~310 of ~1.3K". A reply about a tiny file can cost more than the file. */
export function against(tokens: number, whole: number): string {
  return `${roughly(tokens)} ${tokens > whole ? 'vs' : 'of'} ${roughly(whole)}`;
}

/** "~310 of ~1,300 tokens (24%)" */
export function share(part: number, whole: number): string {
  const percent = (100 * part) / whole;
  const note = whole === 0 ? '' : ` (${percent < 1 ? 'under 1' : formatCount(Math.round(percent))}%)`;
  return `~${formatCount(part)} of ~${formatCount(whole)} tokens${note}`;
}
