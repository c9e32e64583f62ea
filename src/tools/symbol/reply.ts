import { groupBy } from '../../core/groups';
import { LIMITS } from '../../core/limits';
import type { OutlineSymbol } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import type { LineRange } from '../../core/text/ranges';
import { formatRows, isCut, nextColumn } from '../../core/text/rows';
import { plural } from '../../core/text/strings';
import { addressAndRange, printedAddress } from '../shared/addresses';
import { longLineNote } from '../shared/continuation';
import { type Extra, extrasToJson, formatExtras } from './helpers';
import type { SymbolInput } from './request';
import type { Resume, SymbolRow } from './text';

/** What a call found, and all that could be said about it. */
export interface Findings {
  input: SymbolInput;
  lines: Lines;
  symbols: OutlineSymbol[];
  /** In the order in which a tight budget keeps them. */
  extras: Extra[];
  /** Helpers that were to be inlined and are too long for the reply. */
  passedOver: Extra[];
}

interface Rest extends Resume {
  symbols: OutlineSymbol[];
}

const SYMBOLS_IN_A_NOTE = 3;
const ADDRESS_WIDTH_IN_A_NOTE = 60;

/** One choice of how much to show of the symbols that were found. */
export class SymbolReply {
  private readonly texts: Map<OutlineSymbol, SymbolRow[]>;
  private readonly extras: Map<OutlineSymbol, Extra[]>;
  private readonly inlined = new Map<OutlineSymbol, string>();
  readonly leftOut: Extra[];

  constructor(
    private readonly found: Findings,
    private readonly rows: SymbolRow[],
    extraCount: number,
  ) {
    this.texts = groupBy(rows, ({ symbol }) => symbol);
    const isOfShown = ({ of }: Extra): boolean => this.texts.has(of);
    const extras = found.extras.filter(isOfShown);
    const kept = extras.slice(0, extraCount);
    this.extras = groupBy(kept, ({ of }) => of);
    this.leftOut = [...extras.slice(extraCount), ...found.passedOver.filter(isOfShown)];
    for (const extra of kept) if (extra.type === 'inlined') this.inlined.set(extra.symbol, extra.content);
  }

  get ranges(): LineRange[] {
    return [...this.texts.values()].map((rows) => ({ from: rows[0].line, to: rows[rows.length - 1].line }));
  }

  get content(): string {
    return [formatRows(this.rows), ...this.inlined.values()].join('\n');
  }

  /** Goes on from the first character that is missing. */
  get next(): Record<string, unknown> | undefined {
    const rest = this.afterCutLine() ?? this.afterLastRow();
    return rest && this.toCall(rest, LIMITS.itemsPerCall, Infinity);
  }

  text(): string {
    const { lines } = this.found;
    const inReply = new Set([...this.texts.keys(), ...this.inlined.keys()]);
    const title = (symbol: OutlineSymbol): string => `@@ ${addressAndRange(symbol, lines)}`;
    return [
      ...[...this.texts].flatMap(([symbol, rows]) => [
        title(symbol) + (rows[0].line > symbol.from ? `, from line ${rows[0].line}` : ''),
        formatRows(rows),
        ...formatExtras(this.extras.get(symbol) ?? [], inReply, lines),
      ]),
      ...[...this.inlined].flatMap(([symbol, content]) => [title(symbol), content]),
      ...this.notes().filter(Boolean),
    ].join('\n');
  }

  toJson(): object[] {
    return [...this.texts].map(([symbol, rows]) => {
      const { address, kind, from, to } = symbol;
      const cut = rows[rows.length - 1].line < to || rows.some(isCut) || undefined;
      const extras = extrasToJson(this.extras.get(symbol) ?? [], this.inlined, this.found.lines.text);
      return { address, kind, from, to, content: formatRows(rows), cut, ...extras };
    });
  }

  /** Most readers want the lines after a long one more than its end, so the two are offered apart. */
  private notes(): (string | undefined)[] {
    const inLine = this.rows.length === 1 || this.found.input.column ? this.afterCutLine() : undefined;
    const rest = inLine ?? this.afterLastRow();
    // A symbol that goes on brings its dependencies with its last page.
    const leftOut = this.leftOut.filter(({ of }) => of !== rest?.symbols[0]);
    return [
      inLine ? undefined : longLineNote(this.rows, 'keyhole_read_lines'),
      leftOut.length > 0 ? this.leftOutNote(leftOut) : undefined,
      rest && this.nextNote(rest),
    ];
  }

  private nextNote(rest: Rest): string {
    const [first] = rest.symbols;
    const later = rest.symbols.length - SYMBOLS_IN_A_NOTE;
    const call = JSON.stringify(this.toCall(rest, SYMBOLS_IN_A_NOTE, ADDRESS_WIDTH_IN_A_NOTE));
    const outline = rest.from && first.descendants > 0 ? ', or its skeleton with within' : '';
    return `[Cut. Next: ${call}${later > 0 ? `, then ${plural(later, 'more symbol')}` : outline}]`;
  }

  /** A symbol's last line is the cheapest read that lists its dependencies. */
  private leftOutNote(leftOut: Extra[]): string {
    const name = (symbol: OutlineSymbol): string => printedAddress(symbol, this.found.lines, ADDRESS_WIDTH_IN_A_NOTE);
    const listed = leftOut.filter(({ type }) => type !== 'inlined');
    if (listed.length === 0) {
      const symbols = leftOut.flatMap((extra) => ('symbol' in extra ? name(extra.symbol) : []));
      return `[${plural(symbols.length, 'more helper')}. Next: ${JSON.stringify({ symbols: symbols.slice(0, SYMBOLS_IN_A_NOTE) })}]`;
    }
    const [{ of }] = listed;
    const how =
      this.rows.length > 1
        ? JSON.stringify({ symbols: [name(of)], from: of.to })
        : 'raise max_tokens, or grep its name';
    return `[${plural(listed.length, 'more dependency', 'more dependencies')}: ${how}]`;
  }

  private afterCutLine(): Rest | undefined {
    const row = this.rows.find(isCut);
    return row && { symbols: this.symbolsFrom(row.symbol), from: row.line, column: nextColumn(row) };
  }

  private afterLastRow(): Rest | undefined {
    const { symbol, line } = this.rows[this.rows.length - 1];
    const symbols = this.symbolsFrom(symbol);
    if (line < symbol.to) return { symbols, from: line + 1 };
    return symbols.length > 1 ? { symbols: symbols.slice(1) } : undefined;
  }

  private symbolsFrom(symbol: OutlineSymbol): OutlineSymbol[] {
    return this.found.symbols.slice(this.found.symbols.indexOf(symbol));
  }

  private toCall({ symbols, ...resume }: Rest, most: number, addressWidth: number): Record<string, unknown> {
    const { helpers, gutter, max_tokens } = this.found.input;
    const addresses = symbols.slice(0, most).map((symbol) => printedAddress(symbol, this.found.lines, addressWidth));
    return { symbols: addresses, ...resume, helpers, gutter, max_tokens };
  }
}
