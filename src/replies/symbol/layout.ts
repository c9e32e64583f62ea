import { groupBy } from '../../base/collections';
import type { OutlineSymbol } from '../../outline/model';
import { lineCount } from '../../text/hunks';
import { formatRange, type LineRange } from '../../text/ranges';
import { formatRows, isCut, lengthOf, type Row } from '../../text/rows';
import { plural } from '../../text/strings';
import type { Skipped } from '../../workspace/scan/file-set';
import { addressAndRange, addressInNote } from '../addresses';
import { longLineNote, rowPages } from '../continuation';
import { formatFolded, toRanges } from '../layout';
import type { Arguments, FilePage, Layout, Page, Pages } from '../render';
import { type Extra, type Extras, extrasToJson, formatBriefly, formatExtras } from './dependencies';
import { linesOf, type Portion, type PortionRow, rangesOf, Remainder, type SymbolOptions } from './portions';

export interface SymbolResult extends Extras {
  input: SymbolOptions;
  /** Absent for a read of addresses in one file, whose reply is about that file alone. */
  many?: { skipped: Skipped[] };
  portions: Portion[];
  /** As many of the portions' lines as a reply could hold. */
  rows: PortionRow[];
  missing: object[];
  remarks: string[];
}

const HELPERS_IN_A_NOTE = 3;

/** What was asked for comes first, and its dependencies get the room that is left. */
export function symbolLayout(result: SymbolResult): Layout {
  const { extras, input, remarks, many } = result;
  const pageOf = (rows: PortionRow[], count = 0): Page => new SymbolPage(result, rows, count).toPage();
  // Brief lists come all or not at all, since they stand for every dependency.
  const [steps, perStep] = input.helpers ? [extras.length, 1] : [1, extras.length];
  const withExtras = (rows: PortionRow[]): Pages => ({
    budget: 'page',
    steps,
    at: (count) => pageOf(rows, count * perStep),
  });
  return { ...rowPages(result.rows, pageOf, withExtras), many: !!many, remarks };
}

class SymbolPage {
  private readonly texts: Map<Portion, PortionRow[]>;
  private readonly extras: Map<Portion, Extra[]>;
  private readonly inlined: (Extra & { type: 'inlined' })[];
  private readonly leftOut: Extra[];

  constructor(
    private readonly result: SymbolResult,
    private readonly rows: PortionRow[],
    extraCount: number,
  ) {
    this.texts = groupBy(rows, ({ portion }) => portion);
    const isOfShown = ({ of }: Extra): boolean => this.texts.has(of);
    const extras = result.extras.filter(isOfShown);
    const kept = extras.slice(0, extraCount);
    this.extras = groupBy(kept, ({ of }) => of);
    this.leftOut = [...extras.slice(extraCount), ...result.passedOver.filter(isOfShown)];
    this.inlined = kept.filter((extra) => extra.type === 'inlined');
  }

  toPage(): Page {
    const { rows, leftOut } = this;
    const { input, portions, missing, many } = this.result;
    const [inLine, afterRows] = [Remainder.afterCutLine(portions, rows), Remainder.afterLastRow(portions, rows)];
    // Most readers want the lines after a long one more than its end, so the two are offered apart.
    const staysInLine = inLine && (rows.length === 1 || input.column !== undefined);
    const remainder = staysInLine ? inLine : afterRows;
    // A symbol that goes on brings its dependencies with its last page.
    const unshown = leftOut.filter(({ of }) => of !== remainder?.first);
    const cutFile = many && inLine ? ` ${inLine.first.in.file.label}` : '';
    return {
      files: [...groupBy(this.texts.keys(), (portion) => portion.in).values()].map((own) => this.filePage(own)),
      content: [formatRows(rows), ...this.inlined.map(({ content }) => content)].join('\n'),
      notes: [
        !staysInLine && longLineNote(rows, `keyhole_read_lines${cutFile}`),
        this.dependenciesNote(unshown) ?? this.helpersNote(unshown),
      ],
      cursor: remainder?.toCursor(input, !many),
      next: (inLine ?? afterRows)?.toCall(input, !many),
      json: () => ({ missing, omitted_helpers: leftOut.length, ...many }),
    };
  }

  private filePage(portions: Portion[]): FilePage {
    const { file, source } = portions[0].in;
    const helpers = this.inlined.filter(({ of }) => of.in === portions[0].in);
    const inlined = new Map(helpers.map(({ symbol, content }) => [symbol, content]));
    const inReply = new Set([...portions.flatMap(({ symbol }) => symbol ?? []), ...inlined.keys()]);
    const rowsOf = (portion: Portion): PortionRow[] => this.texts.get(portion) ?? [];
    const json = (): Arguments => {
      const symbols = portions.flatMap((portion) =>
        portion.symbol ? this.symbolJson(portion, portion.symbol, inlined) : [],
      );
      const ranges = portions.flatMap((portion) =>
        portion.symbol && !portion.excerpt ? [] : toRanges(rowsOf(portion)),
      );
      return { ...(symbols.length > 0 && { symbols }), ...(ranges.length > 0 && { ranges }) };
    };
    return {
      file,
      source,
      ranges: portions.map((portion) => rangeOf(rowsOf(portion))),
      warnings: [...file.warnings, ...source.warnings],
      body: [
        ...portions.flatMap((portion) => [
          this.title(portion),
          this.textOf(portion),
          ...this.dependencies(portion, inReply),
        ]),
        ...helpers.flatMap(({ of, symbol, content }) => [`@@ ${addressAndRange(symbol, linesOf(of))}`, content]),
      ],
      json,
    };
  }

  private textOf(portion: Portion): string {
    const rows = this.texts.get(portion) ?? [];
    if (!portion.excerpt) return formatRows(rows);
    const shown = rangeOf(rows);
    const isFinished = rangesOf(portion).every(({ to }) => to <= shown.to);
    return formatFolded(rows, { from: portion.from, to: isFinished ? portion.to : shown.to });
  }

  private dependencies(portion: Portion, inReply: Set<OutlineSymbol>): string[] {
    const extras = this.extras.get(portion);
    if (!extras) return [];
    if (this.result.input.helpers) return formatExtras(extras, inReply, linesOf(portion));
    return formatBriefly(extras, inReply, linesOf(portion), lengthOf(this.texts.get(portion) ?? []));
  }

  private symbolJson(
    portion: Portion,
    { address, kind, from, to }: OutlineSymbol,
    inlined: Map<OutlineSymbol, string>,
  ): object {
    const rows = this.texts.get(portion) ?? [];
    const isUnfinished = rangeOf(rows).to < to || rows.some(isCut) || !!portion.excerpt;
    const extras = extrasToJson(this.extras.get(portion) ?? [], inlined, linesOf(portion).text);
    return { address, kind, from, to, content: this.textOf(portion), cut: isUnfinished || undefined, ...extras };
  }

  private title(portion: Portion): string {
    const { symbol, askedLines, excerpt } = portion;
    const shown = rangeOf(this.texts.get(portion) ?? []);
    const asked = askedLines ? `, for ${askedLines.length > 1 ? 'lines' : 'line'} ${askedLines.join(', ')}` : '';
    if (!symbol) {
      const isWholeFile = lineCount(shown) === portion.in.source.totalLines;
      return `@@ ${formatRange(shown)}${isWholeFile ? ', the whole file' : ''}${asked}`;
    }
    const isWhole = excerpt || (shown.from === symbol.from && shown.to === symbol.to);
    return `@@ ${addressAndRange(symbol, linesOf(portion))}${isWhole ? '' : `, showing ${formatRange(shown)}`}${asked}`;
  }

  /** A symbol's last line is the cheapest read that lists its dependencies. */
  private dependenciesNote(leftOut: Extra[]): string | undefined {
    const unlisted = leftOut.filter(({ type }) => type !== 'inlined');
    const of = unlisted.at(0)?.of;
    if (!of?.symbol) return undefined;
    const call = JSON.stringify({ symbols: [this.itemFor(of, of.symbol)], from: of.symbol.to, helpers: 'list' });
    const how = this.rows.length > 1 ? call : 'raise max_tokens, or grep its name';
    return `[${plural(unlisted.length, 'more dependency', 'more dependencies')}: ${how}]`;
  }

  private helpersNote(leftOut: Extra[]): string | undefined {
    const helpers = leftOut.filter((extra) => extra.type === 'inlined');
    if (helpers.length === 0) return undefined;
    const symbols = helpers.slice(0, HELPERS_IN_A_NOTE).map(({ of, symbol }) => this.itemFor(of, symbol));
    return `[${plural(helpers.length, 'more helper')}. Next: ${JSON.stringify({ symbols })}]`;
  }

  private itemFor(portion: Portion, symbol: OutlineSymbol): string {
    return (this.result.many ? `${portion.in.file.label}#` : '') + addressInNote(symbol, linesOf(portion));
  }
}

function rangeOf(rows: Row[]): LineRange {
  return { from: rows[0].line, to: rows[rows.length - 1].line };
}
