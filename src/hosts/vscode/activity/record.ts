import type { ErrorCode } from '../../../base/errors';
import { LIMITS } from '../../../base/limits';
import { formatRanges, type LineRange } from '../../../text/ranges';
import { detach, ellipsize } from '../../../text/strings';
import { estimateTokens } from '../../../text/tokens';
import type { Tool } from '../../../tools/tool';
import { activityOf, type FinishedCall } from '../tools/chat-tools';
import { tallyOf } from './edit-history';

/** What is kept of a call: a few numbers and short strings, and none of the file's text. */
export interface CallRecord {
  tool: Tool;
  time: Date;
  /** As in chat: "Reading Cart.add in cart.ts". */
  activity: string;
  fileName: string;
  file?: { key: string; uri: string; label: string; rev: string; tokens: number };
  ranges: LineRange[];
  rangeText: string;
  tokens: number;
  error?: { code: ErrorCode; message: string };
  /** Present if the file was changed. */
  tally?: string;
  editId?: string;
}

export function recordOf({ tool, input, outcome: { reply, error, text } }: FinishedCall): CallRecord {
  const given = (input as { path?: unknown } | undefined)?.path;
  const named = typeof given === 'string' ? given.split(/[/\\]/).at(-1) : undefined;
  const shown = reply?.files[0];
  const ranges = shown?.ranges ?? [];
  return {
    tool,
    time: new Date(),
    activity: brief(activityOf(tool, input)),
    fileName: brief(shown?.file.name ?? (named || 'no file')),
    file: shown && {
      key: shown.file.key,
      uri: shown.file.uri,
      label: shown.file.label,
      rev: shown.source.rev,
      tokens: shown.source.estimatedTokens(),
    },
    // A reply's ranges may carry their text.
    ranges: ranges.slice(0, LIMITS.itemsPerCall).map(({ from, to }) => ({ from, to })),
    rangeText: formatRanges(ranges, 2),
    tokens: estimateTokens(text),
    error: error && { code: error.code, message: brief(error.message.split('\n', 1)[0]) },
    tally: shown?.edit && tallyOf(shown.edit),
  };
}

function brief(text: string): string {
  return detach(ellipsize(text, 400));
}
