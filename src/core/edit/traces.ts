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

/** Where an old line can be recognised, other than as part of the copy and its matching context. */
export function tracesOf(echoes: Echoes, copy: Candidate, line: number): Trace[] {
  const { from, to } = stretchOf(copy);
  const ownShift = line >= from && line <= to ? copy.found.from - copy.target.from : undefined;
  return echoes
    .copies({ from: line, to: line })
    .map(({ at, above, below }) => ({ line, shift: at - line, from: line - above, to: line + below }))
    .filter(({ shift }) => shift !== ownShift);
}

/** The target with all of its context that matches around the copy. */
export function stretchOf({ target, above, below }: Candidate): LineRange {
  return { from: target.from - above, to: target.to + below };
}
