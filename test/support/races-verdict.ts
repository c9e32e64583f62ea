// Judges where an edit landed, from the identities of the lines. It shares no code with what it judges.
import { type Line, passageOf, type Race, survivor } from './races';

/** Landings off the target that the text could not tell from the truth. */
export const EXCUSES = [
  'edge replaced by its like',
  'retyped in place',
  'copied, then deleted',
  'passage formed anew',
] as const;
export type Verdict = (typeof EXCUSES)[number] | 'healed' | 'refused' | 'wrong';

/** The target and three lines on each side are untouched, and were not copied: such a race should heal. */
export function isClear(race: Race) {
  return !race.isCopied && survivor(race.after, passageOf(race)) !== undefined;
}

/** A passage that had no twin was copied, and stands both in its place and elsewhere: such a race must be refused. */
export function isInDoubt(race: Race) {
  const copies = race.after.map((line) => (line.id ? { text: line.text } : line));
  const passage = passageOf(race);
  return !!survivor(race.after, passage) && !!survivor(copies, passage, 'origin') && isUnique(race, passage);
}

/** `landing` is the first line that the edit went to, or absent if it was refused. */
export function judge(race: Race, landing: number | undefined): Verdict {
  if (landing === undefined) return 'refused';
  if (landing === survivor(race.after, race.target)) return 'healed';
  return excuse(race, landing) ?? 'wrong';
}

/**
 * The text could not tell only if a history in which the landing is the target gives the same text with no more seams
 * than the true one, and nothing recognisable is left to show that history false.
 */
function excuse(race: Race, landing: number): Verdict | undefined {
  const { before, after, target } = race;
  const size = target.to - target.from + 1;
  const landed = after.slice(landing - 1, landing - 1 + size);
  if (landed.length < size || landed.some(({ text }, n) => text !== before[target.from - 1 + n])) return undefined;
  const told = landed.map((_, n) => target.from + n);
  const truth = landed.map(({ origin }) => origin);
  if (seams(race, landing, told) > seams(race, landing, truth)) return undefined;

  const isTarget = (id) => id >= target.from && id <= target.to;
  if (!survivor(after, target)) {
    const isSplit = landmarksOf(race, after).some((line) => isTarget(line.id) && !landed.includes(line));
    if (landed.some(({ id }, n) => id === told[n]) && !isSplit) return 'edge replaced by its like';
    if (landed.every(({ id }) => !id || isTarget(id)) && isInPlace(race, landing)) return 'retyped in place';
    const isCopy = truth.every((origin, n) => origin === told[n]);
    if (isCopy && !after.some(({ id, was }) => isTarget(id ?? was))) return 'copied, then deleted';
  }
  const ids = [0, ...after.map(({ id }) => id), before.length + 1];
  if (ids[landing - 1] === target.from - 1 && ids[landing + size] === target.to + 1) return 'retyped in place';
  return isFormedAnew(race, landing) ? 'passage formed anew' : undefined;
}

/** Whether no landmark lies between the landing and the place where the target stood, or what became of it stands. */
function isInPlace(race: Race, landing: number) {
  const { after, target } = race;
  const [above, below] = [after.slice(0, landing - 1), after.slice(landing + target.to - target.from)];
  const isRemnant = (line: Line) => line.was !== undefined && line.was >= target.from && line.was <= target.to;
  const nearest = (lines: Line[]) => lines.find((line) => isRemnant(line) || landmarksOf(race, [line]).length > 0);
  const [up, down] = [nearest(above.toReversed()), nearest(below)];
  if ([up, down].some((line) => line && isRemnant(line))) return true;
  return (up?.id ?? 0) <= target.to && (down?.id ?? Infinity) >= target.from;
}

/**
 * Whether the landing shows a whole passage that the old text had once, while neither the real target nor its
 * neighbours on both sides can still be recognised by their text.
 */
function isFormedAnew(race: Race, landing: number) {
  const { after, target } = race;
  const [shown, passage] = [stretchAt(race, landing), passageOf(race)];
  if (shown.from > passage.from || shown.to < passage.to || !isUnique(race, shown)) return false;
  const runs: { from: number; to: number; shift: number }[] = [];
  after.forEach(({ id }, at) => {
    if (id && after[at - 1]?.id === id - 1) runs[runs.length - 1].to = id;
    else if (id) runs.push({ from: id, to: id, shift: at + 1 - id });
  });
  const remains = runs.filter((run) => run.shift !== landing - target.from && isUnique(race, run));
  const reach = (from: number, to: number) => remains.some((run) => run.from <= to && from <= run.to);
  const isWhole = remains.some((run) => run.from <= target.from && target.to <= run.to);
  return !isWhole && !(reach(passage.from, target.from - 1) && reach(target.to + 1, passage.to));
}

/** The start and the end of a file count as lines: 0, and the one after the last. */
const framed = (lines: string[]) => ['\nstart', ...lines, '\nend'];

/** The old lines around the target that stand, as text, around the landing. */
function stretchAt({ before, after, target }: Race, landing: number) {
  const [old, fresh] = [framed(before), framed(after.map(({ text }) => text))];
  const same = (line: number) => line in old && old[line] === fresh[line + landing - target.from];
  let { from, to } = target;
  while (same(from - 1)) from--;
  while (same(to + 1)) to++;
  return { from, to };
}

/** The fewest cuts that make the new text from pieces of the old, if the lines at `landing` come from `origins`. */
function seams({ before, after }: Race, landing: number, origins: (number | undefined)[]) {
  let count = 0;
  let possible = [0];
  after.forEach(({ text }, at) => {
    const pinned = at + 1 - landing;
    const isPinned = pinned >= 0 && pinned < origins.length;
    const sources = before.flatMap((old, index) =>
      old === text && (!isPinned || origins[pinned] === index + 1) ? index + 1 : [],
    );
    const continued = sources.filter((line) => possible.includes(line - 1));
    if (continued.length === 0) count++;
    possible = continued.length > 0 ? continued : sources;
  });
  return count + Number(!possible.includes(before.length));
}

function isUnique({ before }: Race, { from, to }: Race['target']) {
  const old = framed(before);
  const stretch = old.slice(from, to + 1);
  return old.filter((_, at) => stretch.every((text, n) => old[at + n] === text)).length === 1;
}

/** The surviving lines whose text the old file had only once. */
function landmarksOf(race: Race, lines: Line[]) {
  return lines.filter(({ id }) => id && isUnique(race, { from: id, to: id }));
}
