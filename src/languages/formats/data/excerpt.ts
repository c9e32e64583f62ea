import { partitionPoint } from '../../../base/collections';
import { pointerSegments } from '../../../outline/key-paths';
import type { Lines } from '../../../text/lines';
import { parseRange } from '../../../text/ranges';
import type { Entry } from './entry';
import { nameOfItem } from './signature';

/** More symbols would take seconds to hand from the worker to its host. */
const MOST_SYMBOLS = 100_000;
/** An excerpt is made again for each call that names an address, so it is smaller. */
const MOST_IN_EXCERPT = 30_000;
const WIDTHS = [1000, 300, 100, 30, 10, 3];
/** Keys say more than items do, so this many times as many are kept, without their insides. */
const KEYS_PER_ITEM = 4;

interface Kept {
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

const COLUMN_RANGE = /^(\d+):(\d+)-(\d+):(\d+)$/;
const POSITION = /^([^]*?):(\d+)(?::(\d+))?$/;

/** What a call's addresses and ranges may mean. It is generous: an entry too many is harmless, as a lookup follows. */
export class Focus {
  /** Offsets at which a range starts. */
  readonly starts: number[] = [];
  /** Offsets that an address gives, or at which a range ends. */
  readonly points: number[] = [];
  private paths = '';

  constructor(
    private readonly lines: Lines,
    targets: readonly string[],
  ) {
    for (const target of targets) this.add(target.trim());
  }

  names(entry: Entry): boolean {
    const { paths } = this;
    if (!paths) return false;
    const segment = String(entry.key);
    if (paths.includes(segment) || (paths.includes('\\') && paths.includes(JSON.stringify(segment)))) return true;
    const name = nameOfItem(entry, this.lines.text);
    return name !== undefined && paths.includes(name);
  }

  private add(target: string): void {
    const columns = COLUMN_RANGE.exec(target)?.slice(1).map(Number);
    const range = parseRange(target);
    const position = POSITION.exec(target);
    if (columns) {
      this.starts.push(this.offsetOf(columns[0], columns[1]));
      this.points.push(this.offsetOf(columns[2], columns[3]));
      return;
    }
    if (range) {
      this.starts.push(this.offsetOf(range.from));
      this.points.push(this.offsetOf(range.to));
    } else if (position) {
      this.points.push(this.offsetOf(Number(position[2]), Number(position[3] ?? 1)));
    }
    // A number or a final `:12` may also be part of a key.
    if (position?.[1] !== '') this.paths += `${target}\n${pointerSegments(target).join('\n')}\n`;
  }

  private offsetOf(line: number, column = 1): number {
    return this.lines.start(Math.min(Math.max(line, 1), this.lines.count + 1)) + column - 1;
  }
}
