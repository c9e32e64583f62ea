// A passage that looks untouched may be a duplicate, made before its original was changed. What is left of such an
// original shows as pieces of the passage that also stand somewhere else.
import { lineCount } from '../text/hunks';
import { type LineRange, rangesOverlap } from '../text/ranges';
import { type Candidate, type Echoes, stretchOf, type Trace, tracesOf } from './line-matches';

/** How far from a target its passage is searched for pieces. */
const REACH = 30;
/** A line that is commoner than this is no witness, and slow to ask. */
const COMMON = 64;
/** Fewer lines than this are often typed again by chance. */
const TELLING_LINES = 3;
/** Two pieces whose shifts differ by no more than this may be parts of one original. */
const ONE_SITE = 18;
/** With less of a passage in surplus, pieces on one side of the target are an excerpt of its neighbours. */
const TELLING_SURPLUS = 0.4;

interface Piece extends Trace {
  /** Its lines that lie within the copy's stretch. */
  shared: LineRange;
  /** Whether the old text had those lines only once, so that there are now more of them. */
  isDouble: boolean;
  /** Whether it reaches an end of the stretch. An original leads on to the text beyond; a mere excerpt does not. */
  isAttached: boolean;
}

/**
 * Whether the text suggests that `copy` is a duplicate, and that its original has changed.
 * @param surplus the share of its passage that the text now has more of
 */
export function originalRemains(echoes: Echoes, copy: Candidate, surplus: number): boolean {
  const pieces = piecesOf(echoes, copy);
  const doubles = pieces.filter(({ isDouble }) => isDouble);
  if (surplus < TELLING_SURPLUS && !surroundTarget(doubles, copy)) return false;

  const leadsToOriginal = (piece: Piece): boolean => piece.isAttached && leavesRoom(piece, copy);
  if (doubles.some((piece) => leadsToOriginal(piece) && lineCount(piece.shared) >= TELLING_LINES)) return true;

  const witnesses = pieces.filter((piece) => piece.isAttached || lineCount(piece) > 1);
  if (pieces.some((piece) => piece.isAttached && witnesses.some((other) => areOneOriginal(piece, other)))) return true;

  // An original that was broken up leaves several pieces close together, one of them from the target or beside it.
  const shards = witnesses.filter(({ isDouble }) => isDouble);
  return shards.some((shard) => touchesTarget(shard, copy) && shards.some((other) => areOneOriginal(shard, other)));
}

function surroundTarget(pieces: Piece[], { target }: Candidate): boolean {
  return pieces.some(({ shared }) => shared.from <= target.to) && pieces.some(({ shared }) => shared.to >= target.from);
}

function touchesTarget({ shared }: Piece, { target }: Candidate): boolean {
  return rangesOverlap(shared, { from: target.from - 1, to: target.to + 1 });
}

function piecesOf(echoes: Echoes, copy: Candidate): Piece[] {
  const stretch = stretchOf(copy);
  const searched = overlap(stretch, { from: copy.target.from - REACH, to: copy.target.to + REACH });
  const traces = new Map<string, Trace>();
  for (let line = searched.from; line <= searched.to; line++) {
    if (echoes.countOf(line) > COMMON) continue;
    for (const trace of tracesOf(echoes, copy, line)) traces.set(`${trace.from} ${trace.shift}`, trace);
  }
  return [...traces.values()].map((trace) => {
    const shared = overlap(trace, stretch);
    const isAttached = trace.from <= stretch.from || trace.to >= stretch.to;
    return { ...trace, shared, isAttached, isDouble: echoes.twins(shared).length === 0 };
  });
}

/** An attached piece that runs straight into the copy's stretch leaves no room for an original of the target. */
function leavesRoom(piece: Piece, copy: Candidate): boolean {
  const stretch = stretchOf(copy);
  const gap = copy.found.from - copy.target.from - piece.shift;
  if (piece.from <= stretch.from) return gap < 0 || piece.to + 1 < stretch.from + gap;
  return gap > 0 || piece.from - 1 > stretch.to + gap;
}

function areOneOriginal(a: Piece, b: Piece): boolean {
  return a !== b && (a.isDouble || b.isDouble) && Math.abs(a.shift - b.shift) <= ONE_SITE;
}

function overlap(a: LineRange, b: LineRange): LineRange {
  return { from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) };
}
