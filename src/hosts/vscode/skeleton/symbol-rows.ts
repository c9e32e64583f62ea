import * as vscode from 'vscode';
import { childrenOf, isCode, isType, type OutlineSymbol } from '../../../outline/model';
import { formatRange } from '../../../text/ranges';
import { ellipsize, formatCount, plural } from '../../../text/strings';
import { openCommand } from '../files';
import type { Row } from '../stubs';
import type { FileSymbols } from '../symbols/file-symbols';
import { iconOf } from '../symbols/icons';
import { qualifiedLabel, shortLabel } from '../symbols/labels';
import { pagesOf, sorted, stableKeys } from './arrange';
import { dependenciesRow, dependencyRows } from './dependency-rows';
import type { Look } from './look';

/** Each row that starts expanded costs the window a round trip. */
const MOST_EXPANDED = 40;

/** What the rows of one list share. */
export interface List {
  file: FileSymbols;
  look: Look;
  /** `top` and `member` rows stand in the file's own tree. `match` rows come from the filter, `link` rows from a dependency. */
  role: 'top' | 'member' | 'match' | 'link';
}

export type ListRow = SymbolRow | PageRow;

export function symbolRows(parent: Row, symbols: OutlineSymbol[], list: List): ListRow[] {
  const keys = stableKeys(symbols);
  const rowsOf = (under: Row, some: OutlineSymbol[]): ListRow[] => {
    const ordered = sorted(some, list.look.order, (symbol) => list.file.cost(symbol));
    const pages = pagesOf(ordered);
    if (pages) return pages.map((page, index) => new PageRow(under, index, page, list, rowsOf));
    const isOutermost = list.role === 'top' && under === parent;
    const open = new Set(isOutermost ? some.filter((top) => isClass(list.file, top)).slice(0, MOST_EXPANDED) : []);
    const idOf = (symbol: OutlineSymbol): string => `${parent.id}/${list.role}${keys.get(symbol)}`;
    return ordered.map((symbol) => new SymbolRow(idOf(symbol), under, symbol, list, open.has(symbol)));
  };
  return rowsOf(parent, symbols);
}

/** Whether it holds members that a skeleton lists, as a class does, or a document's only title. */
function isClass({ all }: FileSymbols, symbol: OutlineSymbol): boolean {
  const isHolder = isType(symbol) || ['namespace', 'module', 'heading'].includes(symbol.kind);
  const isWrapper = symbol.descendants === all.length - 1;
  return (isHolder || isWrapper) && childrenOf(all, symbol).some(({ detail }) => !detail);
}

export class SymbolRow implements Row {
  constructor(
    readonly id: string,
    readonly parent: Row,
    readonly symbol: OutlineSymbol,
    private readonly list: List,
    private readonly startsExpanded: boolean,
  ) {}

  get file(): FileSymbols {
    return this.list.file;
  }

  item(): vscode.TreeItem {
    const { symbol, file } = this;
    const { look, role } = this.list;
    const standsApart = role === 'match' || role === 'link';
    const short = standsApart ? qualifiedLabel(file.all, symbol) : shortLabel(symbol);
    return {
      label: look.fullSignatures ? symbol.signature : short,
      description: file.summary(symbol),
      iconPath: iconOf(symbol),
      collapsibleState:
        this.hasMembers || isCode(this.symbol) ? look.expansion(this.id, this.startsExpanded) : undefined,
      command: openCommand(file.uri, file.namePosition(symbol)),
      contextValue: 'symbol',
      accessibilityInformation: {
        label: `${symbol.signature}, ${symbol.kind}, lines ${formatRange(symbol)}, about ${file.cost(symbol)} tokens`,
      },
    };
  }

  /** A class starts expanded, so its own dependencies wait behind a row until they are asked for. */
  children(): Row[] | Promise<Row[]> {
    if (!this.hasMembers) return dependencyRows(this, this.symbol, this.list);
    return [...this.members(), ...(isCode(this.symbol) ? [dependenciesRow(this, this.symbol, this.list)] : [])];
  }

  members(): ListRow[] {
    const members = this.hasMembers ? childrenOf(this.file.all, this.symbol) : [];
    return symbolRows(this, members, { ...this.list, role: 'member' });
  }

  tooltip(): vscode.MarkdownString {
    return this.file.tooltip(this.symbol);
  }

  private get hasMembers(): boolean {
    return this.symbol.descendants > 0 && this.list.role !== 'link';
  }
}

/** One stretch of a long list. */
export class PageRow implements Row {
  readonly id: string;

  constructor(
    readonly parent: Row,
    index: number,
    readonly symbols: OutlineSymbol[],
    private readonly list: List,
    private readonly rowsOf: (under: Row, symbols: OutlineSymbol[]) => ListRow[],
  ) {
    this.id = `${parent.id}/${list.role} page ${index}`;
  }

  item(): vscode.TreeItem {
    const { look, file } = this.list;
    const [first, last] = [this.symbols[0], this.symbols[this.symbols.length - 1]];
    const span = {
      position: () => `Lines ${formatRange({ from: first.from, to: last.to })}`,
      name: () => `${ellipsize(first.name, 14)} to ${ellipsize(last.name, 14)}`,
      size: () => `~${formatCount(file.cost(first))} to ~${formatCount(file.cost(last))} tokens`,
    };
    return {
      label: (span[look.order] ?? span.position)(),
      description: plural(this.symbols.length, 'symbol'),
      iconPath: new vscode.ThemeIcon('symbol-array'),
      collapsibleState: look.expansion(this.id, false),
    };
  }

  children(): ListRow[] {
    return this.rowsOf(this, this.symbols);
  }
}

/** The row of the innermost symbol of `lineage` that is listed, however deep in members and pages it lies. */
export function findRow(rows: Row[], lineage: OutlineSymbol[]): SymbolRow | undefined {
  for (const symbol of lineage) {
    for (const row of rows) {
      if (row instanceof PageRow && row.symbols.includes(symbol)) return findRow(row.children(), lineage);
      if (row instanceof SymbolRow && row.symbol === symbol) return findRow(row.members(), lineage) ?? row;
    }
  }
  return undefined;
}
