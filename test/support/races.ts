// A race: a text is read, others change it, and then an edit arrives. Each line has an identity, so the truth is known.
import { randomOf, type Random, type Style } from './races-code';

export interface Line {
  text: string;
  /** Its number in the text that was read, if it is that very line, unchanged. */
  id?: number;
  /** The number of the line that it is, or is an unchanged copy of. */
  origin?: number;
  /** The number of the line that it was before it changed. */
  was?: number;
}

export interface Race {
  before: string[];
  after: Line[];
  target: { from: number; to: number };
  /** Whether one disturbance copied the target together with its whole passage. */
  isCopied: boolean;
  history: string[];
}

/** The lines on each side of a target that make up its passage. */
export const SIDE = 3;
const KINDS = ['insert', 'delete', 'change', 'duplicate', 'move'] as const;

export const textOf = (lines: (string | Line)[]) =>
  lines.map((line) => `${typeof line === 'string' ? line : line.text}\n`).join('');

/** Picks the lines that the edit is for. */
export type Aim = (lines: string[], random: Random) => Race['target'];

const anyLines: Aim = (lines, random) => {
  const size = random.chance(0.5) ? 1 : random.between(2, 10);
  const from = random.between(1, lines.length - size + 1);
  return { from, to: from + size - 1 };
};

/** A whole top-level declaration of a generated text. */
export const anySymbol: Aim = (lines, random) => {
  const heads = [...lines.keys()].filter((index) => /^[@\w]/.test(lines[index]) && !lines[index - 1]?.startsWith('@'));
  const which = random.between(0, heads.length - 1);
  const end = lines.slice(0, heads[which + 1]).findLastIndex((line) => line !== '');
  return { from: heads[which] + 1, to: end + 1 };
};

export function raceOf(style: Style, seed: number, aim = anyLines): Race {
  const random = randomOf(seed);
  const before = style(random, random.between(30, 160));
  const race = {
    before,
    after: before.map((text, index) => ({ text, id: index + 1, origin: index + 1 })),
    target: aim(before, random),
    isCopied: false,
    history: [],
  };
  for (let left = random.pick([1, 1, 1, 2, 2, 3, 4]); left > 0; left--) disturb(race, style, random);
  return race;
}

export function passageOf({ before, target }: Race) {
  return { from: Math.max(1, target.from - SIDE), to: Math.min(before.length, target.to + SIDE) };
}

/** Where the old lines of `range` now start, if they are still together. */
export function survivor(lines: Line[], { from, to }: Race['target'], by: 'id' | 'origin' = 'id') {
  const starts = (_: Line, at: number) =>
    lines[at][by] === from && Array.from({ length: to - from + 1 }).every((_, n) => lines[at + n]?.[by] === from + n);
  return lines.findIndex(starts) + 1 || undefined;
}

/** Half of all disturbances come within eight lines of the target. */
function disturb(race: Race, style: Style, random: Random) {
  const { after, target } = race;
  const place = () => {
    const start = after.findIndex(({ id }) => id !== undefined && id >= target.from);
    const near = random.between(start - 8, start + target.to - target.from + 8);
    return random.chance(0.5) ? Math.max(0, Math.min(after.length, near)) : random.between(0, after.length);
  };
  const kind = random.pick(KINDS);
  const length = random.between(1, random.pick([1, 4, 12, kind === 'change' ? 4 : 24]));
  const at = Math.max(0, place() - (kind === 'insert' ? 0 : random.between(0, length)));
  const block = after.slice(at, at + length);
  let destination = '';

  if (kind === 'insert') {
    const typed = style(random, length + 6).slice(random.between(0, 6));
    after.splice(at, 0, ...typed.slice(0, length).map((text) => ({ text })));
  } else if (kind === 'change') {
    after.splice(at, length, ...block.map(({ text, id, was }) => ({ text: changed(text, random), was: id ?? was })));
  } else if (kind === 'delete') {
    after.splice(at, length);
  } else {
    if (kind === 'move') after.splice(at, length);
    else race.isCopied ||= survivor(block, passageOf(race), 'origin') !== undefined;
    const to = kind === 'duplicate' && random.chance(0.4) ? at + block.length : place();
    after.splice(to, 0, ...(kind === 'move' ? block : block.map(({ text, origin }) => ({ text, origin }))));
    destination = ` to ${to + 1}`;
  }
  race.history.push(`${kind} ${length} at ${at + 1}${destination}`);
}

/** A changed line may well come out like some other line. */
function changed(text: string, random: Random) {
  const flipped = text.replace(/true|false|\d+/, (old) => ({ true: 'false', false: 'true' })[old] ?? `${+old + 2}`);
  return flipped !== text && random.chance(0.6) ? flipped : random.pick([`  ${text}`, `${text} // checked`]);
}
