// Seeded text that looks like code and repeats itself as code does: the hard case for finding a line again.

export function randomOf(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const fraction = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
  const between = (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1));
  return {
    between,
    chance: (share: number) => fraction() < share,
    pick: <T>(items: readonly T[]) => items[between(0, items.length - 1)],
  };
}

export type Random = ReturnType<typeof randomOf>;
/** Gives at least `count` lines. */
export type Style = (random: Random, count: number) => string[];

const WORDS = 'user item order price cart token value result'.split(' ');
const name = (random: Random) => `${random.pick(WORDS)}${random.between(1, 300)}`;
const some = (random: Random, most: number, make: () => string[]) =>
  Array.from({ length: random.between(1, most) }, make).flat();
const indent = (lines: string[], by = '  ') => lines.map((line) => line && by + line);

const repeated =
  (block: (random: Random) => string[]): Style =>
  (random, count) => {
    const lines: string[] = [];
    while (lines.length < count) lines.push(...block(random));
    return lines;
  };

function statement(random: Random, end: string, nest: (head: string, body: string[]) => string[], depth = 0) {
  const word = random.pick(WORDS);
  if (depth < 2 && random.chance(0.3)) {
    const head = random.pick([`if (!${word})`, 'if (error)', `while (${word}.next)`]);
    return nest(
      head,
      some(random, 2, () => statement(random, end, nest, depth + 1)),
    );
  }
  const code = random.pick(['return null', 'count += 1', `log(${word})`, `${word} = ${name(random)}()`, '']);
  return [code && code + end];
}

export const STYLES: Record<string, Style> = {
  braces: repeated((random) => {
    const nest = (head, body) => [`${head} {`, ...indent(body), '}'];
    const body = some(random, 4, () => statement(random, ';', nest));
    return [...nest(`function ${name(random)}()`, [...body, 'return result;']), ''];
  }),
  python: repeated((random) => {
    const nest = (head, body) => [`${head}:`, ...indent(body, '    ')];
    const body = some(random, 4, () => statement(random, '', nest));
    return [...(random.chance(0.4) ? ['@cached'] : []), ...nest(`def ${name(random)}(self)`, body), '', ''];
  }),
  config: repeated((random) => [
    `${name(random)}:`,
    `  enabled: ${random.chance(0.8)}`,
    `  retries: ${random.pick([3, 3, 5])}`,
    ...(random.chance(0.5) ? ['  limits:', '    cpu: 1', `    memory: ${random.pick([256, 512])}`] : []),
  ]),
  table: (random, count) => {
    const fields = ['kind: "row",', 'width: 80,', 'sort: true,', 'hidden: false,', 'align: "left",', 'wrap: true,'];
    const shared = fields.slice(0, random.between(1, fields.length));
    return repeated(() => ['{', `  id: "${name(random)}",`, ...indent(shared), '},'])(random, count);
  },
};

/** Stretches of real files. */
export const windowsOf =
  (files: string[][]): Style =>
  (random, count) => {
    const lines = random.pick(files.filter(({ length }) => length >= count));
    const start = random.between(0, lines.length - count);
    return lines.slice(start, start + count);
  };
