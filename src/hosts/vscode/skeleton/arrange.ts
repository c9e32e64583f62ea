import type { OutlineSymbol } from '../../../outline/model';

export type Order = 'position' | 'name' | 'size';

/** Longer lists are split into pages, since every row that the tree gets crosses to the window. */
const LONGEST_LIST = 300;
const PAGE_LENGTH = 200;

let collator: Intl.Collator | undefined;

/** `costOf` takes time, so long lists go by length until they are split into pages. */
export function sorted(
  symbols: OutlineSymbol[],
  order: Order,
  costOf: (symbol: OutlineSymbol) => number,
): OutlineSymbol[] {
  if (order === 'name') {
    const names = (collator ??= new Intl.Collator('en', { numeric: true, sensitivity: 'base' }));
    return symbols.toSorted((a, b) => names.compare(a.name, b.name));
  }
  if (order !== 'size') return symbols;
  const sizeOf = symbols.length > LONGEST_LIST ? ({ start, end }: OutlineSymbol): number => end - start : costOf;
  return symbols.toSorted((a, b) => sizeOf(b) - sizeOf(a));
}

/** `undefined` for a list that is short enough as it is. Pages grow, and so nest, rather than get too many. */
export function pagesOf<Item>(items: Item[]): Item[][] | undefined {
  if (items.length <= LONGEST_LIST) return undefined;
  let length = PAGE_LENGTH;
  while (items.length > length * LONGEST_LIST) length *= 10;
  return Array.from({ length: Math.ceil(items.length / length) }, (_, page) =>
    items.slice(page * length, (page + 1) * length),
  );
}

/** The symbols whose address holds every word of `filter`, in any case. */
export function matching(symbols: OutlineSymbol[], filter: string): OutlineSymbol[] {
  const words = filter.toLowerCase().split(/\s+/);
  return symbols.filter(({ address }) => {
    const text = address.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** Names that tell siblings apart and survive typing, which the `:line` in an address does not. */
export function stableKeys(symbols: OutlineSymbol[]): Map<OutlineSymbol, string> {
  const counts = new Map<string, number>();
  return new Map(
    symbols.map((symbol) => {
      const name = JSON.stringify([...(symbol.owner ?? []), symbol.name]);
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return [symbol, `${name}${counts.get(name)}`];
    }),
  );
}
