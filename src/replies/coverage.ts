import { ellipsize, formatCount } from '../text/strings';
import type { Coverage } from '../workspace/scan/file-set';

const LISTED_SKIPPED = 3;

/** Says what a scan did not see, so that its reply never passes for complete when it is not. */
export function coverageNotes({ skipped, stopped }: Coverage): string[] {
  const listed = skipped.slice(0, LISTED_SKIPPED).map(({ path, reason }) => `${ellipsize(path, 120)} (${reason})`);
  const more = skipped.length > listed.length ? `, and ${formatCount(skipped.length - listed.length)} more` : '';
  return [
    ...(stopped ? [`Partial. ${stopped} Give a folder or glob as path for the rest.`] : []),
    ...(skipped.length > 0 ? [`Not searched: ${listed.join(', ')}${more}.`] : []),
  ];
}
