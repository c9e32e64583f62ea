import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 200;

/** The items whose names look most like `wanted`, best first. Names that are nothing like it are left out. */
export function nearest<Item>(
  wanted: string,
  items: Iterable<Item>,
  nameOf: (item: Item) => string,
  count = 3,
): Item[] {
  const target = wanted.toLowerCase().slice(0, LONGEST_COMPARED);
  const scored: { item: Item; cost: number }[] = [];
  for (const item of items) {
    const name = nameOf(item).toLowerCase().slice(0, LONGEST_COMPARED);
    const unlike = distance(target, name) / Math.max(target.length, name.length, 1);
    const contained = Math.min(target.length, name.length) > 2 && (name.includes(target) || target.includes(name));
    const cost = contained ? unlike / 2 : unlike;
    if (cost <= 0.5) scored.push({ item, cost });
  }
  return scored
    .sort((a, b) => a.cost - b.cost)
    .slice(0, count)
    .map(({ item }) => item);
}
