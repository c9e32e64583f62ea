import type { Dependencies, Helper } from '../../outline/dependencies';
import { encloses, type Import, lineageOf, type OutlineSymbol, symbolAtOffset } from '../../outline/model';
import { contains } from '../../text/span';
import type { Document } from '../documents';
import { LinkGraph } from '../formats/data/links';
import type { ParsedText } from '../syntax/parsed-text';
import { readNames, wordsIn } from './names';
import { Resolver } from './resolver';

/** In characters: twice what one reply can hold. */
const LONGEST_ANALYSED = 200_000;
const MOST_HELPERS = 300;
/** Past this a search gives what it has, well before the watchdog would give nothing. */
const TIME_LIMIT_MS = 3000;

const resolvers = new WeakMap<Document, Resolver>();

class Graph {
  private readonly symbols: OutlineSymbol[];
  private readonly resolver: Resolver;
  private readonly deadline = Date.now() + TIME_LIMIT_MS;

  constructor(
    document: Document,
    private readonly parsed: ParsedText,
  ) {
    this.symbols = document.outline.symbols;
    this.resolver = resolvers.get(document) ?? new Resolver(parsed, document.outline);
    resolvers.set(document, this.resolver);
  }

  get isLate(): boolean {
    return Date.now() > this.deadline;
  }

  /** In order of first use. What lies inside the symbol is part of it, and no dependency. */
  needs(symbol: OutlineSymbol): { uses: OutlineSymbol[]; imports: Import[] } {
    const uses = new Set<OutlineSymbol>();
    const imports = new Map<Import, Set<string>>();
    const names = readNames(this.parsed, {
      start: symbol.start,
      end: Math.min(symbol.end, symbol.start + LONGEST_ANALYSED),
    });
    for (const reference of names.references) {
      if (this.isLate) break;
      const found = this.resolver.symbolsOf(reference, names);
      for (const used of found) if (!contains(symbol, used)) uses.add(used);
      const statement = found.length === 0 ? this.resolver.importOf(reference, names) : undefined;
      if (statement && !contains(symbol, statement))
        imports.set(statement, (imports.get(statement) ?? new Set<string>()).add(reference.name));
    }
    const statements = [...imports].map(([statement, used]) => ({ ...statement, names: [...used] }));
    return { uses: [...uses], imports: statements.sort((a, b) => a.start - b.start) };
  }

  users(symbol: OutlineSymbol): OutlineSymbol[] {
    const users = new Set<OutlineSymbol>();
    const { input } = this.parsed;
    for (const word of symbol.kind === 'call' || symbol.kind === 'impl'
      ? []
      : wordsIn(input, symbol.name, { start: 0, end: input.length })) {
      if (this.isLate) break;
      const user = symbolAtOffset(this.symbols, word.start);
      if (!user || users.has(user) || contains(symbol, user)) continue;
      const names = readNames(this.parsed, word);
      if (names.references.some((reference) => this.resolver.symbolsOf(reference, names).includes(symbol)))
        users.add(user);
    }
    return [...users];
  }
}

function graphOf(document: Document): Graph | LinkGraph | undefined {
  if (!document.parsed) return new LinkGraph(document.outline.symbols, document.source.text);
  return document.parsed.errors.queryable ? new Graph(document, document.parsed) : undefined;
}

export function dependenciesOf(document: Document, indexes: number[]): Dependencies[] {
  const graph = graphOf(document);
  return indexes.map((index) => {
    if (!graph) return { uses: [], usedBy: [], imports: [] };
    const symbol = document.outline.symbols[index];
    const { uses, imports } = graph.needs(symbol);
    const usedBy = graph.users(symbol).map((user) => user.index);
    const incomplete = graph.isLate || symbol.end - symbol.start > LONGEST_ANALYSED;
    return { uses: uses.map((used) => used.index), usedBy, imports, incomplete };
  });
}

/** Breadth first. A symbol around an asked-for one is left out, since its text would repeat it. */
export function helpersOf(document: Document, indexes: number[]): Helper[] {
  const graph = graphOf(document);
  const { symbols } = document.outline;
  const asked = indexes.map((index) => symbols[index]);
  const seen = new Set(asked.flatMap((symbol) => lineageOf(symbols, symbol)));
  const queue = indexes.map((index) => ({ symbol: index, root: index }));
  for (const { symbol, root } of queue) {
    if (!graph || graph.isLate || queue.length > indexes.length + MOST_HELPERS) break;
    for (const used of graph.needs(symbols[symbol]).uses) {
      if (!seen.has(used) && !asked.some((outer) => encloses(outer, used))) queue.push({ symbol: used.index, root });
      seen.add(used);
    }
  }
  return queue.slice(indexes.length);
}
