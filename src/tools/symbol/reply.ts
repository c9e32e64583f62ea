import { groupBy } from '../../base/collections';
import type { OutlineSymbol } from '../../outline/model';
import { addressAndRange, addressInNote } from '../../replies/addresses';
import { longLineNote } from '../../replies/continuation';
import { stack } from '../../replies/layout';
import type { Lines } from '../../text/lines';
import { formatRange, type LineRange } from '../../text/ranges';
import { formatRows, isCut } from '../../text/rows';
import { plural } from '../../text/strings';
import type { Extra, Extras } from './extras';
import { extrasToJson, formatExtras } from './extras-format';
import { Remainder } from './remainder';
import type { SymbolInput } from './request';
import type { Portion, SymbolRow } from './text';

/** What a call found, and all that could be said about it. */
export interface Findings extends Extras {
  input: SymbolInput;
  lines: Lines;
  portions: Portion[];
}

const HELPERS_IN_A_NOTE = 3;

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
    return [...this.texts.values()].map(rangeOf);
  }

  get content(): string {
    return [formatRows(this.rows), ...this.inlined.values()].join('\n');
  }

  /** Goes on from the first character that is missing. */
  get next(): Record<string, unknown> | undefined {
    const { input, lines, portions } = this.found;
    const remainder = Remainder.afterCutLine(portions, this.rows) ?? Remainder.afterLastRow(portions, this.rows);
    return remainder?.toCall(input, lines);
  }

  text(): string {
    const { lines } = this.found;
    const inReply = new Set([...this.texts.keys(), ...this.inlined.keys()]);
    const blocks: string[] = [];
    for (const [symbol, rows] of this.texts) {
      const extras = formatExtras(this.extras.get(symbol) ?? [], inReply, lines);
      blocks.push(stack(this.title(symbol, rangeOf(rows)), formatRows(rows), ...extras));
    }
    for (const [symbol, content] of this.inlined) blocks.push(stack(this.title(symbol, symbol), content));
    return stack(...blocks, ...this.notes());
  }

  toJson(): object[] {
    return [...this.texts].map(([symbol, rows]) => {
      const { address, kind, from, to } = symbol;
      const isUnfinished = rangeOf(rows).to < to || rows.some(isCut);
      const extras = extrasToJson(this.extras.get(symbol) ?? [], this.inlined, this.found.lines.text);
      return { address, kind, from, to, content: formatRows(rows), cut: isUnfinished || undefined, ...extras };
    });
  }

  private title(symbol: OutlineSymbol, shown: LineRange): string {
    const title = `@@ ${addressAndRange(symbol, this.found.lines)}`;
    const isWhole = shown.from === symbol.from && shown.to === symbol.to;
    return isWhole ? title : `${title}, showing ${formatRange(shown)}`;
  }

  /** Most readers want the lines after a long one more than its end, so the two are offered apart. */
  private notes(): (string | undefined)[] {
    const { input, lines, portions } = this.found;
    const staysInLine = this.rows.length === 1 || input.column !== undefined;
    const inLine = staysInLine ? Remainder.afterCutLine(portions, this.rows) : undefined;
    const remainder = inLine ?? Remainder.afterLastRow(portions, this.rows);
    // A symbol that goes on brings its dependencies with its last page.
    const leftOut = this.leftOut.filter(({ of }) => of !== remainder?.firstSymbol);
    return [
      inLine ? undefined : longLineNote(this.rows, 'keyhole_read_lines'),
      this.dependenciesNote(leftOut) ?? this.helpersNote(leftOut),
      remainder?.toNote(input, lines),
    ];
  }

  /** A symbol's last line is the cheapest read that lists its dependencies. */
  private dependenciesNote(leftOut: Extra[]): string | undefined {
    const unlisted = leftOut.filter(({ type }) => type !== 'inlined');
    if (unlisted.length === 0) return undefined;
    const [{ of }] = unlisted;
    const call = JSON.stringify({ symbols: [addressInNote(of, this.found.lines)], from: of.to });
    const how = this.rows.length > 1 ? call : 'raise max_tokens, or grep its name';
    return `[${plural(unlisted.length, 'more dependency', 'more dependencies')}: ${how}]`;
  }

  private helpersNote(leftOut: Extra[]): string | undefined {
    const helpers = leftOut.filter((extra) => extra.type === 'inlined');
    if (helpers.length === 0) return undefined;
    const symbols = helpers.slice(0, HELPERS_IN_A_NOTE).map(({ symbol }) => addressInNote(symbol, this.found.lines));
    return `[${plural(helpers.length, 'more helper')}. Next: ${JSON.stringify({ symbols })}]`;
  }
}

function rangeOf(rows: SymbolRow[]): LineRange {
  return { from: rows[0].line, to: rows[rows.length - 1].line };
}
