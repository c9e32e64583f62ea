import { groupBy } from '../base/collections';
import type { Lines } from '../text/lines';
import type { LineRange } from '../text/ranges';

/** What people most often touch up in a line: a closing comment, spacing, numbers and flags. */
const TOUCH_UPS = /(?<=\S)\s+(?:\/\/|#).*|\s+|\d+|\b(?:true|false)\b/g;

/**
 * The lines that a new text has more of than the old one. Counts ignore order, so `a b` → `b a … a b` still shows
 * a duplicate, though its original was shuffled.
 */
export class AddedLines {
  private readonly gains = new Map<string, number>();

  constructor(private readonly before: Lines) {}

  add(line: string, gain: number): void {
    if (gain === 0) return;
    const kind = kindOf(line);
    this.gains.set(kind, (this.gains.get(kind) ?? 0) + gain);
  }

  /** The share of these old lines that the surplus could make again. */
  shareOf({ from, to }: LineRange): number {
    const lines = this.before.list(from, to);
    let spare = 0;
    for (const [kind, alike] of groupBy(lines, kindOf)) {
      spare += Math.min(alike.length, Math.max(0, this.gains.get(kind) ?? 0));
    }
    return spare / lines.length;
  }
}

function kindOf(line: string): string {
  return line.replace(TOUCH_UPS, '');
}
