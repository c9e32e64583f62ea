// Judges where an edit landed, from the identities of the lines. It shares no code with what it judges.
import { type Line, passageOf, type Race, survivor } from './races';

/** Landings off the target that the text could not tell from the truth. */
export const EXCUSES = [
  // Part of the target is the real one, and the rest is equal text that has taken the place of its other lines.
  'edge replaced by its like',
  // The target went, and equal text came to stand where it was.
  'retyped in place',
  // The target was copied and then removed, which reads just like a move.
  'copied, then deleted',
  // The target's whole passage came together elsewhere, and the real one is past recognition.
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

  const standIn = survivor(after, target) ? undefined : kindOfStandIn(race, landing, landed);
  if (standIn) return standIn;
  const ids = [0, ...after.map(({ id }) => id), before.length + 1];
  const isBetweenOldNeighbours = ids[landing - 1] === target.from - 1 && ids[landing + size] === target.to + 1;
  if (isBetweenOldNeighbours) return 'retyped in place';
  return isFormedAnew(race, landing) ? 'passage formed anew' : undefined;
}

/** For a target that is no longer whole: how the lines that were `landed` on came to stand for it. */
function kindOfStandIn(race: Race, landing: number, landed: Line[]): Verdict | undefined {
  const { after, target } = race;
  const isTarget = (id) => id >= target.from && id <= target.to;
  const isPartlyReal = landed.some(({ id }, n) => id === target.from + n);
  const showsElsewhere = landmarksOf(race, after).some((line) => isTarget(line.id) && !landed.includes(line));
  if (isPartlyReal && !showsElsewhere) return 'edge replaced by its like';

  const takesNoOtherLine = landed.every(({ id }) => !id || isTarget(id));
  if (takesNoOtherLine && isInPlace(race, landing)) return 'retyped in place';

  const isCopy = landed.every(({ origin }, n) => origin === target.from + n);
  const isOriginalGone = !after.some(({ id, was }) => isTarget(id ?? was));
  return isCopy && isOriginalGone ? 'copied, then deleted' : undefined;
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
  const remains = runsOf(after).filter((run) => run.shift !== landing - target.from && isUnique(race, run));
  const reach = (from: number, to: number) => remains.some((run) => run.from <= to && from <= run.to);
  const isWhole = remains.some((run) => run.from <= target.from && target.to <= run.to);
  return !isWhole && !(reach(passage.from, target.from - 1) && reach(target.to + 1, passage.to));
}

/** The stretches of old lines that are still together, and how far each has shifted. */
function runsOf(lines: Line[]) {
  const runs: { from: number; to: number; shift: number }[] = [];
  lines.forEach(({ id }, at) => {
    if (!id) return;
    if (lines[at - 1]?.id === id - 1) runs[runs.length - 1].to = id;
    else runs.push({ from: id, to: id, shift: at + 1 - id });
  });
  return runs;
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
