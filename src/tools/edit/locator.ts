import { CarryOver } from '../../core/edit/carry-over';
import type { LineEdit, SymbolEdit } from '../../core/edit/edit';
import { KeyholeError } from '../../core/errors';
import { findSymbols } from '../../core/outline/lookup';
import type { OutlineSymbol } from '../../core/outline/model';
import type { FileRef } from '../../core/ports';
import { anchorFits } from '../../core/text/anchors';
import { changedLines, type Hunk } from '../../core/text/hunks';
import type { Lines } from '../../core/text/lines';
import { formatRange, type LineRange } from '../../core/text/ranges';
import type { Snapshot } from '../../core/text/snapshot';
import { noSymbolsInLanguage, symbolsNotFound } from '../shared/misses';
import { isParsable, outlineOf } from '../shared/open';
import type { Call } from '../tool';

/** Where a target is in the current text. With a `doubt`, only where the caller should look. */
export interface Place {
  range?: LineRange;
  symbol?: OutlineSymbol;
  doubt?: string;
}

const LISTED_CANDIDATES = 20;

/** Finds in the current text what anchors and addresses meant at `rev`. */
export class Locator {
  /** The text at `rev`, unless that is forgotten. */
  readonly base?: Lines;
  private carryOver?: CarryOver;
  private hunks?: Hunk[];

  constructor(
    private readonly call: Call,
    private readonly file: FileRef,
    private readonly current: Snapshot,
    private readonly rev = current.rev,
  ) {
    this.base = this.isCurrent ? current.lines : call.revisions.recall(file.key, rev);
  }

  get isCurrent(): boolean {
    return this.rev === this.current.rev;
  }

  lines({ start, end }: LineEdit): Place {
    const { base } = this;
    const range = { from: start.line, to: end.line };
    if (!base) return { range, doubt: this.forgotten() };
    const misfit = [start, end].find((anchor) => !anchorFits(base, anchor));
    if (misfit) return { range: this.roughly(range), doubt: `Anchor ${misfit.text} is not from rev ${this.rev}.` };
    const found = this.carried(range);
    return found ? { range: found } : { range: this.roughly(range), doubt: changed(`Line ${formatRange(range)}`) };
  }

  async symbol({ address }: SymbolEdit): Promise<Place> {
    const { base, current } = this;
    const symbols = await this.symbolsOf(current, address);
    const namesake = (name: string): LineRange | undefined => findSymbols(symbols, current.lines, name)[0];
    if (!base) return { range: namesake(address), doubt: this.forgotten() };

    const meant = onlySymbol(
      this.isCurrent ? symbols : await this.symbolsOf({ rev: this.rev, text: base.text }, address),
      base,
      address,
    );
    if (this.isCurrent) return { range: meant, symbol: meant };
    // The same lines are not enough: a section may have grown, or a function gained a decorator.
    const found = this.carried(meant, true);
    const column = (symbol: OutlineSymbol, lines: Lines): number => symbol.start - lines.start(symbol.from);
    const same = symbols.find(
      (symbol) =>
        symbol.from === found?.from &&
        symbol.to === found.to &&
        symbol.name === meant.name &&
        column(symbol, current.lines) === column(meant, base),
    );
    if (same) return { range: same, symbol: same };
    const near = this.roughly(meant);
    const successor = symbols.find(({ name, from, to }) => name === meant.name && from <= near.to && near.from <= to);
    return { range: successor ?? namesake(meant.address) ?? near, doubt: changed(meant.address) };
  }

  private carried(range: LineRange, isSymbol = false): LineRange | undefined {
    if (this.isCurrent || !this.base) return range;
    return (this.carryOver ??= new CarryOver(this.base, this.current.lines)).locate(range, isSymbol);
  }

  /** Where a diff puts old lines: good enough to show, never to write to. */
  private roughly({ from, to }: LineRange): LineRange {
    const hunks = (this.hunks ??= this.base && !this.isCurrent ? changedLines(this.base, this.current.lines) : []);
    const moved = (line: number, edge: keyof LineRange): number => {
      const hunk = hunks.findLast(({ before }) => before.from <= line);
      if (!hunk) return line;
      return line <= hunk.before.to ? hunk.after[edge] : line + hunk.after.to - hunk.before.to;
    };
    const [first, last] = [moved(from, 'from'), moved(to, 'to')];
    return { from: Math.min(first, last), to: Math.max(first, last) };
  }

  private async symbolsOf(text: { rev: string; text: string }, address: string): Promise<OutlineSymbol[]> {
    if (!isParsable(this.current))
      throw new KeyholeError(
        'too_large',
        `${this.file.label} is over the 16 MB limit for parsing. Edit it by old_string or anchors.`,
      );
    const outlined = await outlineOf(this.call, this.file, text, [address]);
    if (!outlined) throw noSymbolsInLanguage(this.file);
    return outlined.outline.symbols;
  }

  private forgotten(): string {
    return `The file is not at rev ${this.rev.slice(0, 20)}, and that rev is not remembered.`;
  }
}

function changed(what: string): string {
  return `${what} has changed since the read, or its new place is in doubt.`;
}

function onlySymbol(symbols: OutlineSymbol[], lines: Lines, address: string): OutlineSymbol {
  const found = findSymbols(symbols, lines, address);
  if (found.length === 0) throw symbolsNotFound(symbols, [address]);
  // Several names of one statement are one target.
  if (found.every(({ start, end }) => start === found[0].start && end === found[0].end)) return found[0];
  const candidates = found
    .slice(0, LISTED_CANDIDATES)
    .map(({ address: own, from, to }) => ({ address: own, from, to }));
  const listed = candidates.map((candidate) => `${candidate.address} (${formatRange(candidate)})`).join(', ');
  throw new KeyholeError('ambiguous', `${address} names ${found.length} symbols. Use one of: ${listed}.`, {
    candidates,
  });
}
