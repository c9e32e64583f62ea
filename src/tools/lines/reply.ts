import type { Budget } from '../../replies/budget';
import { afterPage, allLeft, longLineNote, type Selection } from '../../replies/continuation';
import { formatLabelled, type ShownRange, toRanges } from '../../replies/layout';
import { formatRange, formatRanges, type LineRange } from '../../text/ranges';
import { isCut, type Row } from '../../text/rows';
import type { LineSource } from '../../text/source';
import { formatCount, plural } from '../../text/strings';
import type { LinesInput } from './request';
import { type Changes, formatChanged } from './since';

/** What a call asks for. */
export interface Wanted {
  input: LinesInput;
  source: LineSource;
  ranges: LineRange[];
  changes?: Changes;
  budget: Budget;
}

const RANGES_IN_FIRST_LINE = 3;
/** The note on how to go on lists one range for so much of the budget, and at least the fewest. */
const BUDGET_PER_NOTED_RANGE = { tokens: 40, bytes: 160 };
const FEWEST_NOTED_RANGES = 3;

/** One choice of how many of the wanted lines to show. */
export class LinesReply {
  readonly ranges: ShownRange[];

  constructor(
    private readonly wanted: Wanted,
    private readonly rows: Row[],
  ) {
    this.ranges = toRanges(rows);
  }

  get next(): Record<string, unknown> | undefined {
    const left = allLeft(this.wanted.ranges, this.rows);
    return left && this.withOptions(left);
  }

  summary(): string {
    const { source, changes } = this.wanted;
    const total = formatCount(source.totalLines);
    if (this.rows.length > 0) {
      const [{ offset }] = this.rows;
      const column = offset > 0 ? `, from column ${offset + 1}` : '';
      return `${changes ? 'changed ' : ''}${this.whichLines()} of ${total}${column}`;
    }
    if (changes) return `${changes.hunks.length > 0 ? 'no new lines' : 'no lines changed'} of ${total}`;
    const size = `${plural(source.totalLines, 'line')}, ~${formatCount(source.estimatedTokens())} tokens`;
    return `no lines shown; the file has ${size}`;
  }

  body(): string | undefined {
    const { ranges } = this;
    if (ranges.length === 0) return undefined;
    if (this.wanted.changes) return formatChanged(this.wanted.changes, ranges);
    return ranges.length === 1 ? ranges[0].content : formatLabelled(ranges);
  }

  /** Most readers want the lines after a long one more than its end, so the two are offered apart. */
  notes(): (string | undefined)[] {
    const { rows } = this;
    const { input, ranges } = this.wanted;
    if (rows.length === 1 || input.column) return [this.nextNote(allLeft(ranges, rows))];
    return [longLineNote(rows), this.nextNote(afterPage(ranges, rows))];
  }

  toJson(firstRequested: number): Record<string, unknown> {
    const { rows } = this;
    const { source, changes } = this.wanted;
    const last = rows.at(-1);
    const cutLines = rows.filter(isCut).map(({ line }) => line);
    const stopsShort = (to: number): boolean =>
      to === last?.line && this.wanted.ranges.some((range) => range.from <= to && to < range.to);
    const isRangeCut = ({ from, to }: LineRange): boolean =>
      stopsShort(to) || cutLines.some((line) => from <= line && line <= to);
    return {
      ranges: this.ranges.map((range) => ({ ...range, cut: isRangeCut(range) || undefined })),
      start_line: rows[0]?.line ?? null,
      end_line: last?.line ?? null,
      lines_shown: rows.length,
      truncated: rows.length < source.totalLines || cutLines.length > 0 || rows[0]?.offset > 0,
      more_content: last ? last.line < source.totalLines : !changes && firstRequested <= source.totalLines,
    };
  }

  private whichLines(): string {
    const { ranges, rows } = this;
    if (ranges.length > RANGES_IN_FIRST_LINE) return plural(rows.length, 'line');
    return `${rows.length === 1 ? 'line' : 'lines'} ${formatRanges(ranges)}`;
  }

  private nextNote(left: Selection | undefined): string | undefined {
    if (!left) return undefined;
    const noted = this.notedRanges();
    const call = JSON.stringify(this.withOptions({ ...left, ranges: left.ranges?.slice(0, noted) }));
    const later = left.ranges?.slice(noted) ?? [];
    if (later.length === 0) return `[Cut. Next: ${call}]`;
    const { ranges } = this.wanted;
    const span = { from: parseInt(later[0]), to: ranges[ranges.length - 1].to };
    return `[Cut. Next: ${call}, then ${plural(later.length, 'range')} in ${formatRange(span)}]`;
  }

  private notedRanges(): number {
    const { tokens, bytes } = this.wanted.budget;
    const room = Math.min(tokens / BUDGET_PER_NOTED_RANGE.tokens, bytes / BUDGET_PER_NOTED_RANGE.bytes);
    return Math.max(FEWEST_NOTED_RANGES, Math.floor(room));
  }

  private withOptions(selection: Selection): Record<string, unknown> {
    const { gutter, max_tokens } = this.wanted.input;
    return { ...selection, gutter, max_tokens };
  }
}
