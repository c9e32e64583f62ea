import type { OutlineSymbol } from '../../outline/model';
import type { Lines } from '../../text/lines';
import type { LineRange } from '../../text/ranges';
import { type Gutter, isCut, nextColumn, type Row } from '../../text/rows';
import { plural } from '../../text/strings';
import { addressInNote } from '../addresses';
import type { Arguments, Cursor } from '../render';

/** The lines of a symbol that a call asks for: usually all. */
export interface Portion extends LineRange {
  symbol: OutlineSymbol;
  /** Where it starts in its first line, 1-based. */
  column?: number;
}

export interface SymbolRow extends Row {
  symbol: OutlineSymbol;
}

/** The call's arguments, but for `path`. */
export interface SymbolOptions {
  symbols: string[];
  helpers?: 'list' | 'inline' | 'none';
  gutter?: Gutter;
  max_tokens?: number;
  offset?: number;
  from?: number;
  to?: number;
  column?: number;
}

/** More symbols than this are reached by `offset`, which costs the same however many they are. */
const MOST_NAMED = 3;

/** What a cut reply leaves of the portions that were asked for, and the call that gets it. */
export class Remainder {
  private constructor(
    /** How many portions are done with. */
    private readonly done: number,
    private readonly portions: Portion[],
  ) {}

  /** From the first character that a long line lost, if one did. */
  static afterCutLine(asked: Portion[], rows: SymbolRow[]): Remainder | undefined {
    const row = rows.find(isCut);
    return row && Remainder.within(asked, row.symbol, row.line, nextColumn(row));
  }

  static afterLastRow(asked: Portion[], rows: SymbolRow[]): Remainder | undefined {
    const { symbol, line } = rows[rows.length - 1];
    const position = asked.findIndex((portion) => portion.symbol === symbol);
    if (line < asked[position].to) return Remainder.within(asked, symbol, line + 1);
    const done = position + 1;
    return done < asked.length ? new Remainder(done, asked.slice(done)) : undefined;
  }

  private static within(asked: Portion[], symbol: OutlineSymbol, from: number, column?: number): Remainder {
    const done = asked.findIndex((portion) => portion.symbol === symbol);
    return new Remainder(done, [{ ...asked[done], from, column }, ...asked.slice(done + 1)]);
  }

  get firstSymbol(): OutlineSymbol {
    return this.portions[0].symbol;
  }

  toCall(input: SymbolOptions, lines: Lines): Arguments {
    const { helpers, gutter, max_tokens } = input;
    const which = this.isFew
      ? { symbols: this.portions.map(({ symbol }) => addressInNote(symbol, lines)) }
      : { symbols: input.symbols, offset: (input.offset ?? 0) + this.done };
    return { ...which, ...this.bounds, helpers, gutter, max_tokens };
  }

  toCursor(input: SymbolOptions, lines: Lines): Cursor {
    const call = this.toCall(input, lines);
    if (this.isFew) {
      const hasParts = this.bounds.from !== undefined && this.firstSymbol.descendants > 0;
      return { left: 'Cut', call, otherwise: hasParts ? 'or its skeleton with within' : undefined };
    }
    // null takes back a bound of this call.
    const changed = (['offset', 'from', 'to', 'column'] as const)
      .filter((name) => call[name] !== undefined || input[name] !== undefined)
      .map((name) => [name, call[name] ?? null] as const);
    const left = `${plural(this.portions.length, 'symbol')} left, from ${addressInNote(this.firstSymbol, lines)} on`;
    return { left: `Cut: ${left}`, change: Object.fromEntries(changed) };
  }

  private get isFew(): boolean {
    return this.portions.length <= MOST_NAMED;
  }

  /** Those of the first portion's bounds that are not its symbol's own. */
  private get bounds(): Partial<Portion> {
    const [{ symbol, from, to, column }] = this.portions;
    return { from: from > symbol.from || column ? from : undefined, to: to < symbol.to ? to : undefined, column };
  }
}
