import type { Lines } from '../../../core/text/lines';
import { type Entry, MOST_ENTRIES } from './entry';

/** A value with no more entries than this, at all depths, is as cheap to read as to outline. */
const FEW_ENTRIES = 40;
/** Keys say more than items do, so a map that is cut keeps this many times as many, without their insides. */
const KEYS_PER_ITEM = 16;

/**
 * The entries that a skeleton shows unasked: the file's outer levels, and the structure of its large values. A row
 * costs as much as the line that it stands for, so the rest are like a class's data fields, and show under `within`.
 */
export function shownEntries(root: Entry, lines: Lines): Set<Entry> {
  const shown = new Set(root.children);
  const visit = (entry: Entry): number => {
    const { children = [], count } = entry;
    const size = children.reduce((sum, child) => sum + visit(child), count);
    if (size <= FEW_ENTRIES || isFlat(entry, lines)) return size;
    for (const child of children) if (!isPlain(child)) shown.add(child);
    return size;
  };
  visit(root);

  for (let level = root.children ?? [], rows = level.length; level.length > 0 && rows <= FEW_ENTRIES;) {
    for (const entry of level) shown.add(entry);
    level = level.flatMap((entry) => (isPlain(entry) ? [] : (entry.children ?? [])));
    rows += level.length;
  }
  return shown;
}

function isPlain({ shape, children = [] }: Entry): boolean {
  return shape === 'scalar' || (shape === 'array' && children.every((item) => item.shape === 'scalar'));
}

function isFlat(entry: Entry, lines: Lines): boolean {
  const isOneLine = ({ start, end }: Entry): boolean => end <= lines.end(lines.lineAt(start));
  const isMinified = isOneLine(entry);
  return (entry.children ?? []).every((child) => isPlain(child) || (!isMinified && isOneLine(child)));
}

/** The entries of a value that become symbols, if each value may have `width` with their insides. */
export function keptChildren({ shape, children = [] }: Entry, width: number): Entry[] {
  const most = shape === 'map' ? width * KEYS_PER_ITEM : width;
  return children.length > most ? children.slice(0, most) : children;
}

/** The widest cut of every map and array that leaves the file few enough symbols. */
export function affordableWidth(root: Entry): number {
  const sizeOf = (entry: Entry, width: number): number => {
    const kept = keptChildren(entry, width);
    let size = kept.length;
    for (let at = 0; at < Math.min(width, kept.length) && size <= MOST_ENTRIES; at++) size += sizeOf(kept[at], width);
    return size;
  };
  if (sizeOf(root, Infinity) < MOST_ENTRIES) return Infinity;
  return [10_000, 3000, 1000, 300, 100, 30, 10, 3].find((width) => sizeOf(root, width) <= MOST_ENTRIES) ?? 1;
}
