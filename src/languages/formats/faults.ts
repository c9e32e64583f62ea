import type { Fault } from '../../outline/model';
import type { Lines } from '../../text/lines';
import type { Span } from '../../text/span';

const MOST_FAULTS = 500;

/** Keeps the first fault of each line. Past a limit, one fault stands for all the rest. */
export class Faults {
  readonly list: Fault[] = [];
  private readonly faultyLines = new Set<number>();

  constructor(private readonly lines: Lines) {}

  /** @param piece the text in which an older fault excuses this one; by default its line */
  add(offset: number, message: string, piece?: Span): void {
    const line = this.lines.lineAt(offset);
    if (this.faultyLines.has(line)) return;
    const span = this.lines.spanOf({ from: line, to: line });
    const rest = this.list.at(MOST_FAULTS);
    if (rest) {
      rest.piece.end = this.lines.text.length;
      rest.end = Math.max(rest.end, span.end);
      return;
    }
    this.faultyLines.add(line);
    this.list.push({ ...span, message, piece: { ...(piece ?? span) } });
  }
}
