import { groupBy } from '../../base/collections';
import type { OutlineSymbol } from '../../outline/model';
import { formatRange, type LineRange } from '../../text/ranges';
import { formatRows, isCut } from '../../text/rows';
import type { Snapshot } from '../../text/snapshot';
import { plural } from '../../text/strings';
import type { FileRef } from '../../workspace/workspace';
import { addressAndRange, addressInNote } from '../addresses';
import { longLineNote, rowPages } from '../continuation';
import { stack } from '../layout';
import type { Arguments, Layout, Page, Pages } from '../render';
import { type Extra, type Extras, extrasToJson, formatExtras } from './dependencies';
import { type Portion, Remainder, type SymbolOptions, type SymbolRow } from './remainder';

export interface SymbolResult extends Extras {
  file: FileRef;
  source: Snapshot;
  input: SymbolOptions;
  portions: Portion[];
  /** As many of the portions' lines as a reply could hold. */
  rows: SymbolRow[];
  missing: object[];
  missingNote?: string;
}

const HELPERS_IN_A_NOTE = 3;

/** What was asked for comes first, and its dependencies get the room that is left. */
export function symbolLayout(result: SymbolResult): Layout {
  const pageOf = (rows: SymbolRow[], extras = 0): Page => new SymbolPage(result, rows, extras).toPage();
  const withExtras = (rows: SymbolRow[]): Pages => ({
    budget: 'page',
    steps: result.extras.length,
    at: (count) => pageOf(rows, count),
  });
  return { ...rowPages(result.rows, pageOf, withExtras), remarks: [result.missingNote] };
}

class SymbolPage {
  private readonly texts: Map<OutlineSymbol, SymbolRow[]>;
  private readonly extras: Map<OutlineSymbol, Extra[]>;
  private readonly inlined = new Map<OutlineSymbol, string>();
  private readonly leftOut: Extra[];

  constructor(
    private readonly found: SymbolResult,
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

  toPage(): Page {
    const { rows, leftOut } = this;
    const { file, source, input, portions, missing } = this.found;
    const [inLine, afterRows] = [Remainder.afterCutLine(portions, rows), Remainder.afterLastRow(portions, rows)];
    // Most readers want the lines after a long one more than its end, so the two are offered apart.
    const staysInLine = inLine && (rows.length === 1 || input.column !== undefined);
    const remainder = staysInLine ? inLine : afterRows;
    // A symbol that goes on brings its dependencies with its last page.
    const unshown = leftOut.filter(({ of }) => of !== remainder?.firstSymbol);
    const json = (): Arguments => ({ symbols: this.toJson(), missing, omitted_helpers: leftOut.length });
    return {
      files: [{ file, source, ranges: [...this.texts.values()].map(rangeOf), body: this.body(), json }],
      content: [formatRows(rows), ...this.inlined.values()].join('\n'),
      notes: [
        !staysInLine && longLineNote(rows, 'keyhole_read_lines'),
        this.dependenciesNote(unshown) ?? this.helpersNote(unshown),
      ],
      cursor: remainder?.toCursor(input, source.lines),
      next: (inLine ?? afterRows)?.toCall(input, source.lines),
    };
  }

  private body(): string[] {
    const { lines } = this.found.source;
    const inReply = new Set([...this.texts.keys(), ...this.inlined.keys()]);
    const blocks: string[] = [];
    for (const [symbol, rows] of this.texts) {
      const extras = formatExtras(this.extras.get(symbol) ?? [], inReply, lines);
      blocks.push(stack(this.title(symbol, rangeOf(rows)), formatRows(rows), ...extras));
    }
    for (const [symbol, content] of this.inlined) blocks.push(stack(this.title(symbol, symbol), content));
    return blocks;
  }

  private toJson(): object[] {
    return [...this.texts].map(([symbol, rows]) => {
      const { address, kind, from, to } = symbol;
      const isUnfinished = rangeOf(rows).to < to || rows.some(isCut);
      const extras = extrasToJson(this.extras.get(symbol) ?? [], this.inlined, this.found.source.lines.text);
      return { address, kind, from, to, content: formatRows(rows), cut: isUnfinished || undefined, ...extras };
    });
  }

  private title(symbol: OutlineSymbol, shown: LineRange): string {
    const title = `@@ ${addressAndRange(symbol, this.found.source.lines)}`;
    const isWhole = shown.from === symbol.from && shown.to === symbol.to;
    return isWhole ? title : `${title}, showing ${formatRange(shown)}`;
  }

  /** A symbol's last line is the cheapest read that lists its dependencies. */
  private dependenciesNote(leftOut: Extra[]): string | undefined {
    const unlisted = leftOut.filter(({ type }) => type !== 'inlined');
    if (unlisted.length === 0) return undefined;
    const [{ of }] = unlisted;
    const call = JSON.stringify({ symbols: [addressInNote(of, this.found.source.lines)], from: of.to });
    const how = this.rows.length > 1 ? call : 'raise max_tokens, or grep its name';
    return `[${plural(unlisted.length, 'more dependency', 'more dependencies')}: ${how}]`;
  }

  private helpersNote(leftOut: Extra[]): string | undefined {
    const helpers = leftOut.filter((extra) => extra.type === 'inlined');
    if (helpers.length === 0) return undefined;
    const symbols = helpers
      .slice(0, HELPERS_IN_A_NOTE)
      .map(({ symbol }) => addressInNote(symbol, this.found.source.lines));
    return `[${plural(helpers.length, 'more helper')}. Next: ${JSON.stringify({ symbols })}]`;
  }
}

function rangeOf(rows: SymbolRow[]): LineRange {
  return { from: rows[0].line, to: rows[rows.length - 1].line };
}
