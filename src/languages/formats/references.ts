import { groupBy } from '../../base/collections';
import {
  encloses,
  type Import,
  isCallable,
  isCode,
  isTopLevel,
  lineageOf,
  type Outline,
  type OutlineSymbol,
  symbolAtOffset,
} from '../../outline/model';
import { contains, type Span } from '../../text/span';
import type { NameUse } from './reader';

/** What a reader's `references` mean: the uses in a template or a style sheet, where there is no tree to query. */
export class NameGraph {
  private readonly byName: Map<string, { symbol: OutlineSymbol }[]>;

  constructor(
    private readonly outline: Outline,
    private readonly references: readonly NameUse[],
  ) {
    const names = outline.symbols.flatMap((symbol) =>
      [...new Set([symbol.name, ...(symbol.aliases ?? [])])].map((name) => ({ name, symbol })),
    );
    this.byName = groupBy(names, ({ name }) => name);
  }

  needs(symbol: OutlineSymbol, parts: Span[]): { uses: OutlineSymbol[]; imports: Import[] } {
    const uses = new Set<OutlineSymbol>();
    const imports = new Map<Import, Set<string>>();
    for (const use of this.references) {
      if (!parts.some(({ start, end }) => start <= use.start && use.start < end)) continue;
      const statement = this.importOf(use);
      if (statement) imports.set(statement, (imports.get(statement) ?? new Set<string>()).add(use.name));
      else for (const used of this.targetsOf(use)) if (!contains(symbol, used)) uses.add(used);
    }
    return { uses: [...uses], imports: [...imports].map(([statement, used]) => ({ ...statement, names: [...used] })) };
  }

  /** A user is the innermost symbol that a skeleton lists, or else the outermost. `topLevel` has uses outside all. */
  users(symbol: OutlineSymbol): { usedBy: OutlineSymbol[]; topLevel: number[] } {
    const { symbols } = this.outline;
    const names = [symbol.name, ...(symbol.aliases ?? [])];
    const usedBy = new Set<OutlineSymbol>();
    const topLevel: number[] = [];
    for (const use of this.references) {
      if (!names.includes(use.name) || this.importOf(use) || !this.targetsOf(use).includes(symbol)) continue;
      const holders = lineageOf(symbols, symbolAtOffset(symbols, use.start));
      const user = holders.find(({ detail }) => !detail) ?? holders.at(-1);
      if (!user) topLevel.push(use.start);
      else if (!encloses(symbol, user)) usedBy.add(user);
    }
    return { usedBy: [...usedBy], topLevel };
  }

  private importOf({ name, kind = 'module' }: NameUse): Import | undefined {
    return kind === 'module' ? this.outline.imports.find(({ names }) => names.includes(name)) : undefined;
  }

  /** A template sees the top of its script. Failing that, it sees a component's members, as in `methods: { save() {} }`. */
  private targetsOf({ name, kind }: NameUse): OutlineSymbol[] {
    const namesakes = this.byName.get(name)?.map(({ symbol }) => symbol) ?? [];
    if (kind) return namesakes.filter((symbol) => symbol.kind === kind);
    const visible = namesakes.filter(
      (symbol) =>
        isCode(symbol) && !symbol.closure && !lineageOf(this.outline.symbols, symbol).slice(1).some(isCallable),
    );
    return visible.some(isTopLevel) ? visible.filter(isTopLevel) : visible;
  }
}
