import { groupBy } from '../../core/groups';
import { LIMITS } from '../../core/limits';
import type { OutlineSymbol } from '../../core/outline/model';
import { formatRange, type LineRange } from '../../core/text/ranges';
import { formatRows } from '../../core/text/rows';
import { plural } from '../../core/text/strings';
import { afterPage, restOfLine, type Selection } from '../shared/continuation';
import { type Extra, extrasToJson, formatExtras } from './helpers';
import type { SymbolRow } from './text';

const LISTED_UNREAD = 5;

/** One choice of how much to show of the symbols that were found. */
export class SymbolReply {
  private readonly texts: Map<OutlineSymbol, SymbolRow[]>;
  private readonly extras: Map<OutlineSymbol, Extra[]>;
  private readonly inlined = new Map<OutlineSymbol, string>();
  /** What is left of the last symbol shown. */
  private readonly rest?: Selection;
  private readonly unread: OutlineSymbol[];

  constructor(
    found: OutlineSymbol[],
    private readonly rows: SymbolRow[],
    extras: Extra[],
    private readonly fileText: string,
  ) {
    this.texts = groupBy(rows, ({ symbol }) => symbol);
    this.extras = groupBy(extras, ({ of }) => of);
    for (const extra of extras) if (extra.type === 'inlined') this.inlined.set(extra.symbol, extra.content);
    this.rest = afterPage([rows[rows.length - 1].symbol], rows);
    this.unread = found.slice(this.texts.size);
  }

  get symbols(): OutlineSymbol[] {
    return [...this.texts.keys()];
  }

  get ranges(): LineRange[] {
    return [...this.texts.values()].map((rows) => ({ from: rows[0].line, to: rows[rows.length - 1].line }));
  }

  get content(): string {
    return [formatRows(this.rows), ...this.inlined.values()].join('\n');
  }

  /** Arguments of this tool that go on where the reply stops. They suit `keyhole_read_lines` too. */
  get next(): Record<string, unknown> | undefined {
    const left = [...(this.rest ? this.symbols.slice(-1) : []), ...this.unread].slice(0, LIMITS.itemsPerCall);
    const longLine = this.rows.find(({ rest }) => rest > 0);
    if (left.length > 0) return { symbols: left.map(({ address }) => address), ...this.rest };
    return longLine && { symbols: [longLine.symbol.address], ...restOfLine(longLine), to: longLine.symbol.to };
  }

  lines(gutter: string | undefined): string[] {
    const inReply = new Set([...this.texts.keys(), ...this.inlined.keys()]);
    const title = (symbol: OutlineSymbol): string => `@@ ${symbol.address} ${formatRange(symbol)}`;
    const lines = [...this.texts].flatMap(([symbol, rows]) => [
      title(symbol) + (rows[0].line > symbol.from ? `, from line ${rows[0].line}` : ''),
      formatRows(rows),
      ...formatExtras(this.extras.get(symbol) ?? [], inReply, this.fileText),
    ]);
    for (const [symbol, content] of this.inlined) lines.push(title(symbol), content);

    const readOn = (selection: Selection): string => `keyhole_read_lines ${JSON.stringify({ ...selection, gutter })}`;
    const longLine = this.rows.slice(0, -1).find(({ rest }) => rest > 0);
    const [last] = this.symbols.slice(-1);
    const outlineHint = last.descendants > 0 ? `, or outline it with within` : '';
    if (longLine) lines.push(`[Long lines are cut. The first goes on: ${readOn(restOfLine(longLine))}]`);
    if (this.rest) lines.push(`[Cut. Next: ${readOn(this.rest)}${outlineHint}]`);
    if (this.unread.length > 0) {
      const addresses = this.unread.slice(0, LISTED_UNREAD).map(({ address }) => address);
      lines.push(
        `[No room for ${plural(this.unread.length, 'more symbol')}. Next: ${JSON.stringify({ symbols: addresses })}]`,
      );
    }
    return lines;
  }

  toJson(): object[] {
    return [...this.texts].map(([symbol, rows]) => {
      const { address, kind, from, to } = symbol;
      const isCut = rows[rows.length - 1].line < to || rows.some(({ rest }) => rest > 0);
      const extras = extrasToJson(this.extras.get(symbol) ?? [], this.inlined, this.fileText);
      return { address, kind, from, to, content: formatRows(rows), cut: isCut || undefined, ...extras };
    });
  }
}
