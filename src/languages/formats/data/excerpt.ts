import { partitionPoint } from '../../../base/collections';
import type { Entry } from './entry';
import type { Focus } from './focus';

/** More symbols would take seconds to hand from the worker to its host. */
const MOST_SYMBOLS = 100_000;
/** An excerpt is made again for each call that names a place, so it is smaller. */
const MOST_IN_EXCERPT = 30_000;
const WIDTHS = [1000, 300, 100, 30, 10, 3];
/** Keys say more than items do, so this many times as many are kept, without their insides. */
const KEYS_PER_ITEM = 4;

export interface Kept {
  entry: Entry;
  isOpen: boolean;
  /** How many entries after it, and before the next one kept, are left out. */
  skipped: number;
}

/**
 * Chooses the entries that become symbols. That is all of them, unless the file has too many. Then it is the first and
 * the last of each map or array, and those at the addresses or ranges that the call is about.
 */
export class Excerpt {
  /** How many entries in a row are kept with their insides. */
  readonly width: number;

  constructor(
    root: Entry,
    private readonly focus: Focus,
  ) {
    this.width = affordableWidth(root);
  }

  childrenOf({ children = [], shape, count }: Entry): Kept[] {
    const { width, focus } = this;
    if (children.length <= width) return children.map((entry) => ({ entry, isOpen: true, skipped: 0 }));
    const indexAt = (offset: number): number => partitionPoint(children.length, (at) => children[at].end <= offset);
    const open = new Set<number>();
    const closed = new Set([children.length - 1]);
    for (const first of new Set([0, ...focus.starts.map(indexAt)]))
      for (let step = 0; step < keptOfRun(shape, width); step++) (step < width ? open : closed).add(first + step);
    for (const index of focus.points.map(indexAt)) {
      open.add(index);
      // The last entry inside a range, if the range cuts through the next.
      closed.add(index - 1);
    }
    for (const [index, entry] of children.entries()) if (focus.names(entry)) open.add(index);

    const indexes = [...new Set([...open, ...closed])].filter((index) => index in children).sort((a, b) => a - b);
    return indexes.map((index, at) => ({
      entry: children[index],
      isOpen: open.has(index),
      skipped: (indexes[at + 1] ?? count) - index - 1,
    }));
  }
}

function keptOfRun(shape: Entry['shape'], width: number): number {
  return shape === 'map' ? width * KEYS_PER_ITEM : width;
}

function affordableWidth(root: Entry): number {
  const sizeOf = ({ shape, children = [] }: Entry, width: number): number => {
    let size = Math.min(children.length, keptOfRun(shape, width) + 1);
    for (let at = 0; at < Math.min(width, children.length) && size <= MOST_SYMBOLS; at++)
      size += sizeOf(children[at], width);
    return size;
  };
  if (sizeOf(root, Infinity) <= MOST_SYMBOLS) return Infinity;
  return WIDTHS.find((width) => sizeOf(root, width) <= MOST_IN_EXCERPT) ?? 1;
}
