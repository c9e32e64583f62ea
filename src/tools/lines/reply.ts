import { formatRange, formatRanges, type LineRange } from '../../core/text/ranges';
import { isCut, type Row } from '../../core/text/rows';
import type { LineSource } from '../../core/text/source';
import { formatCount, plural } from '../../core/text/strings';
import { afterPage, allLeft, longLineNote, type Selection } from '../shared/continuation';
import { formatLabelled, type ShownRange, toRanges } from '../shared/layout';
import type { LinesInput } from './request';
import { type Changes, formatChanged } from './since';

const RANGES_IN_FIRST_LINE = 3;
const RANGES_IN_NEXT = 5;

/** One choice of how many of the wanted lines to show. */
export class LinesReply {
  readonly ranges: ShownRange[];

  constructor(
    private readonly input: LinesInput,
    private readonly source: LineSource,
    private readonly wanted: LineRange[],
    private readonly rows: Row[],
    private readonly changes?: Changes,
  ) {
    this.ranges = toRanges(rows);
  }

  get next(): Record<string, unknown> | undefined {
    const left = allLeft(this.wanted, this.rows);
    return left && this.withOptions(left);
  }

  summary(): string {
    const { source, changes, ranges, rows } = this;
    const total = formatCount(source.totalLines);
    if (rows.length > 0) {
      const shown =
        ranges.length > RANGES_IN_FIRST_LINE ? plural(rows.length, 'line') : `lines ${formatRanges(ranges)}`;
      const column = rows[0].offset > 0 ? `, from column ${rows[0].offset + 1}` : '';
      return `${changes ? 'changed ' : ''}${shown} of ${total}${column}`;
    }
    if (changes) return `${changes.hunks.length > 0 ? 'no new lines' : 'no lines changed'} of ${total}`;
    return `no lines shown; the file has ${plural(source.totalLines, 'line')}, ~${formatCount(source.estimatedTokens())} tokens`;
  }

  body(): string | undefined {
    const { ranges, changes } = this;
    if (ranges.length === 0) return undefined;
    if (changes) return formatChanged(changes, ranges);
    return ranges.length === 1 ? ranges[0].content : formatLabelled(ranges);
  }

  /** Most readers want the lines after a long one more than its end, so the two are offered apart. */
  notes(): (string | undefined)[] {
    const { wanted, rows } = this;
    if (rows.length === 1 || this.input.column) return [this.nextNote(allLeft(wanted, rows))];
    return [longLineNote(rows), this.nextNote(afterPage(wanted, rows))];
  }

  toJson(firstRequested: number): Record<string, unknown> {
    const { rows, source, changes } = this;
    const last = rows.at(-1);
    const cutLines = rows.filter(isCut).map(({ line }) => line);
    const stopsShort = (to: number): boolean =>
      to === last?.line && this.wanted.some((range) => range.from <= to && to < range.to);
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

  private nextNote(left: Selection | undefined): string | undefined {
    if (!left) return undefined;
    const later = left.ranges?.slice(RANGES_IN_NEXT) ?? [];
    const call = this.withOptions({ ...left, ranges: left.ranges?.slice(0, RANGES_IN_NEXT) });
    const span = { from: parseInt(later[0]), to: this.wanted[this.wanted.length - 1].to };
    const then = later.length > 0 ? `, then ${plural(later.length, 'range')} in ${formatRange(span)}` : '';
    return `[Cut. Next: ${JSON.stringify(call)}${then}]`;
  }

  private withOptions(selection: Selection): Record<string, unknown> {
    return { ...selection, gutter: this.input.gutter, max_tokens: this.input.max_tokens };
  }
}
