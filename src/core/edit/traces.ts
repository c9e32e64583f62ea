import { lineCount } from '../text/hunks';
import type { LineRange } from '../text/ranges';
import type { Echo, Echoes } from './echoes';

/** A copy of a target that is being weighed. */
export interface Candidate extends Echo {
  target: LineRange;
  found: LineRange;
}

/** A stretch of old lines around `line` that the old text had once, and that now stands `shift` lines further on. */
export interface Trace extends LineRange {
  line: number;
  shift: number;
}

/** How far from a target its passage is checked for doubles. */
const REACH = 30;
/** A line that is commoner than this is no witness, and slow to ask. */
const COMMON = 64;
/** Fewer lines than this are often typed again by chance. */
const TELLING_LINES = 4;

/** Where an old line can be recognised, other than as part of the copy and its matching context. */
export function tracesOf(echoes: Echoes, copy: Candidate, line: number): Trace[] {
  const { from, to } = stretchOf(copy);
  const ownShift = line >= from && line <= to ? copy.found.from - copy.target.from : undefined;
  return echoes
    .copies({ from: line, to: line })
    .map(({ at, above, below }) => ({ line, shift: at - line, from: line - above, to: line + below }))
    .filter(({ shift }) => shift !== ownShift);
}

/**
 * Whether parts of the copy's passage stand elsewhere too, in a way that suggests that the passage was duplicated and
 * those parts are the original, since changed.
 */
export function originalRemains(echoes: Echoes, copy: Candidate): boolean {
  const { target, found } = copy;
  const stretch = stretchOf(copy);
  const isAttached = ({ from, to }: Trace): boolean => from <= stretch.from || to >= stretch.to;
  const isDouble = ({ from, to }: Trace): boolean =>
    echoes.twins({ from: Math.max(from, stretch.from), to: Math.min(to, stretch.to) }).length === 0;

  const pieces = new Map<string, Trace>();
  for (
    let line = Math.max(stretch.from, target.from - REACH);
    line <= Math.min(stretch.to, target.to + REACH);
    line++
  ) {
    if (echoes.countOf(line) > COMMON) continue;
    for (const trace of tracesOf(echoes, copy, line)) pieces.set(`${trace.from} ${trace.shift}`, trace);
  }
  const telling = [...pieces.values()].filter((piece) => isAttached(piece) || lineCount(piece) >= TELLING_LINES);
  // An original would still lead on to the text beyond the passage. A mere excerpt does not.
  const attached = telling.find(isAttached);
  if (!attached || !telling.some(isDouble)) return false;
  if (telling.length > 1) return true;

  // A double that runs straight into the copy's context leaves no room for an original of the target.
  const gap = found.from - target.from - attached.shift;
  return attached.from <= stretch.from
    ? gap < 0 || attached.to + 1 < stretch.from + gap
    : gap > 0 || attached.from - 1 > stretch.to + gap;
}

/** The target with all of its context that matches around the copy. */
function stretchOf({ target, above, below }: Candidate): LineRange {
  return { from: target.from - above, to: target.to + below };
}
