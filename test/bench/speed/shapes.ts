// Generated files that differ in size and in nothing else.
import { MB } from '../../../src/base/limits';

export interface Shape {
  name: string;
  extension: string;
  /** In items. Each is ten times the last. */
  sizes: number[];
  /** Holds one symbol called `name`. */
  item(name: string): string;
  join(items: string[]): string;
}

/** Names are all of one length, so that ten times the items is ten times the bytes. */
export const itemName = (round: number, index: number) => `r${round}n${String(index).padStart(6, '0')}`;

const routine = (name: string) => `/** Adds up the lines of an order. */
export function ${name}(order, rate = 0.2) {
  let total = 0;
  for (const line of order.lines) {
    if (line.count < 1) throw new RangeError(\`Bad count in \${order.id}\`);
    total += line.price * line.count;
  }
  const rounded = (amount) => Math.round(amount * 100) / 100;
  return { net: rounded(total), gross: rounded(total * (1 + rate)) };
}
`;
const minified = (name: string) => routine(name).replace(/\n */g, '');

function tenfoldTo(bytes: number, item: Shape['item']) {
  const smallest = Math.floor(bytes / 100 / item(itemName(0, 0)).length);
  return [smallest, 10 * smallest, 100 * smallest];
}

const SYMBOLS = [1000, 10_000, 100_000];
const concatenate = (items: string[]) => items.join('');

export const SHAPES: Shape[] = [
  { name: 'Code, to 10 MB', extension: 'js', sizes: tenfoldTo(10 * MB, routine), item: routine, join: concatenate },
  {
    name: 'One line, to 10 MB',
    extension: 'js',
    sizes: tenfoldTo(10 * MB, minified),
    item: minified,
    join: concatenate,
  },
  {
    name: 'Functions, to 100,000',
    extension: 'js',
    sizes: SYMBOLS,
    item: (name) => `function ${name}(order) { return order.total; }\n`,
    join: concatenate,
  },
  {
    name: 'Headings, to 100,000',
    extension: 'md',
    sizes: SYMBOLS,
    item: (name) => `## ${name}\n\nThe total of an order.\n\n`,
    join: concatenate,
  },
  {
    name: 'JSON keys, to 100,000',
    extension: 'json',
    sizes: SYMBOLS,
    item: (name) => `  "${name}": "order total"`,
    join: (items) => `{\n${items.join(',\n')}\n}\n`,
  },
  {
    name: 'YAML keys, to 100,000',
    extension: 'yaml',
    sizes: SYMBOLS,
    item: (name) => `${name}: order total\n`,
    join: concatenate,
  },
];
