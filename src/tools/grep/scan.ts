import { throwIfCancelled } from '../../core/errors';
import { afterLineEnd, lineEndFinder } from '../../core/text/lines';
import { findMatches, type Matches } from '../../core/text/matching';
import type { Block, LineSource } from '../../core/text/source';
import type { Call } from '../tool';
import type { Pattern } from './pattern';

export interface Hit {
  line: number;
  /** 0-based. */
  column: number;
}

/** A line longer than a block is searched in parts that overlap by this much. */
const OVERLAP = 4096;

/** Counts the matching lines of a file, and keeps the first `keep` from line `from` on. */
export class Scan {
  total = 0;
  readonly hits: Hit[] = [];
  /** The end of the part of a long line that was searched last, and whether the line has matched. */
  private longLine = { tail: '', matched: false };

  constructor(
    private readonly call: Call,
    private readonly pattern: Pattern,
    private readonly from: number,
    private readonly keep: number,
  ) {}

  async run(source: LineSource): Promise<void> {
    const literal = this.pattern.flags === undefined ? this.pattern.pattern : undefined;
    for await (const block of source.blocks(1, literal)) {
      throwIfCancelled(this.call.signal);
      const start = block.open || block.column > 0 ? await this.scanLongLine(block) : 0;
      await this.scanLines(block, start);
    }
  }

  private async scanLines({ lines, firstLine }: Block, start: number): Promise<void> {
    const keep = this.keep - this.hits.length;
    const local = this.from - firstLine + 1;
    const keepFrom = keep === 0 || local <= 1 ? 0 : local > lines.count ? Infinity : lines.start(local) - start;
    const { count, hits } = await this.match(lines.text.slice(start), keepFrom, keep);
    this.total += count;
    for (const hit of hits) {
      const line = lines.lineAt(start + hit.start);
      this.hits.push({ line: firstLine + line - 1, column: start + hit.start - lines.start(line) });
    }
  }

  /** Searches the block's first line, which is a part of a longer one, and returns where the next starts. */
  private async scanLongLine({ lines, firstLine, column, open }: Block): Promise<number> {
    if (column === 0) this.longLine = { tail: '', matched: false };
    const { tail, matched } = this.longLine;
    const end = lineEndFinder(lines.text)(0);
    const part = tail + lines.text.slice(0, end);
    const [hit] = matched ? [] : (await this.match(part, 0, 1)).hits;
    // An expression would take the edges of a part for those of the line.
    const isAtSeam =
      hit &&
      this.pattern.flags !== undefined &&
      ((hit.start === 0 && tail !== '') || (hit.end === part.length && open));
    if (hit && !isAtSeam) {
      this.total++;
      if (firstLine >= this.from && this.hits.length < this.keep)
        this.hits.push({ line: firstLine, column: column - tail.length + hit.start });
    }
    this.longLine = { tail: part.slice(-OVERLAP), matched: matched || (!!hit && !isAtSeam) };
    return afterLineEnd(lines.text, end);
  }

  private match(text: string, keepFrom: number, keep: number): Matches | Promise<Matches> {
    const request = { ...this.pattern, text, keepFrom, keep };
    return this.pattern.flags === undefined
      ? findMatches(request)
      : this.call.analyzer.match(request, this.call.signal);
  }
}
