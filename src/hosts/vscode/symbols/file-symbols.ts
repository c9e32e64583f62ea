import * as vscode from 'vscode';
import { columnOf } from '../../../outline/addresses';
import type { Dependencies } from '../../../outline/dependencies';
import { docText } from '../../../outline/docs';
import { extentOf } from '../../../outline/extent';
import { type OutlineSymbol, symbolAtOffset } from '../../../outline/model';
import type { Lines } from '../../../text/lines';
import { formatRange } from '../../../text/ranges';
import { ellipsize, formatCount } from '../../../text/strings';
import { estimateTokens } from '../../../text/tokens';
import type { Outlined } from '../../../tools/open';
import type { Call } from '../../../tools/tool';
import { codeBlock, escapeLines, escapeMarkdown } from '../markdown';
import { linesCalled, roughly } from '../wording';

const LONGEST_DOC = 1200;
const FENCE_NAMES = new Map([
  ['tsx', 'typescriptreact'],
  ['bash', 'shellscript'],
]);

/** The symbols of one revision of a file, as views and commands need them. */
export class FileSymbols {
  readonly all: OutlineSymbol[];
  private readonly costs = new Map<OutlineSymbol, number>();
  private readonly graphs = new Map<OutlineSymbol, Dependencies>();

  constructor(
    readonly uri: vscode.Uri,
    readonly lines: Lines,
    private readonly outlined: Outlined,
    private readonly call: Call,
  ) {
    this.all = outlined.outline.symbols;
  }

  text(symbol: OutlineSymbol): string {
    const { start, end } = extentOf(symbol, this.lines);
    return this.lines.text.slice(start, end);
  }

  /** Estimated tokens. */
  cost(symbol: OutlineSymbol): number {
    const cost = this.costs.get(symbol) ?? estimateTokens(this.text(symbol));
    this.costs.set(symbol, cost);
    return cost;
  }

  /** "~96 · L53-63". The cost comes first, since a narrow sidebar cuts the end. */
  summary(symbol: OutlineSymbol): string {
    return `${roughly(this.cost(symbol))} · L${formatRange(symbol)}`;
  }

  namePosition(symbol: OutlineSymbol): vscode.Position {
    return new vscode.Position(symbol.line - 1, Math.max(0, columnOf(symbol, this.lines) - 1));
  }

  /** The innermost symbol. A cursor in the indentation, or after the last character, counts as on the line's code. */
  at({ line, character }: vscode.Position): OutlineSymbol | undefined {
    if (line >= this.lines.count) return undefined;
    const text = this.lines.line(line + 1);
    const last = text.trimEnd().replace(/[,;]$/, '').length - 1;
    const column = Math.max(0, text.search(/\S/), Math.min(character, last));
    return symbolAtOffset(this.all, this.lines.start(line + 1) + column);
  }

  async dependencies(symbol: OutlineSymbol): Promise<Dependencies> {
    const { analyzer, signal } = this.call;
    const graph =
      this.graphs.get(symbol) ?? (await analyzer.dependencies(this.outlined.source, [symbol.index], signal))[0];
    this.graphs.set(symbol, graph);
    return graph;
  }

  tooltip(symbol: OutlineSymbol): vscode.MarkdownString {
    const { language } = this.outlined.outline;
    const lines = linesCalled([symbol], 1);
    const parts = [
      codeBlock(symbol.signature, FENCE_NAMES.get(language) ?? language),
      escapeLines(ellipsize(docText(symbol, this.lines.text), LONGEST_DOC)),
      '---',
      escapeMarkdown(`${ellipsize(symbol.address, 200)} · ${lines} · ~${formatCount(this.cost(symbol))} tokens`),
    ];
    return new vscode.MarkdownString(parts.filter(Boolean).join('\n\n'));
  }
}
