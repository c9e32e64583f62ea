import type { Lines } from '../../../text/lines';
import type { Entry } from './entry';

/** A value with no more entries than this, at all depths, is as cheap to read as to outline. */
const FEW_ENTRIES = 40;

/**
 * Tells which entries a skeleton shows unasked: the file's outer levels, and the structure of its large values. A row
 * costs as much as the line that it stands for, so the rest are like a class's data fields, and show under `within`.
 */
export function shownEntries(root: Entry, lines: Lines): (entry: Entry, parent: Entry) => boolean {
  const outer = outerParents(root);
  const large = largeValues(root, lines);
  return (entry, parent) => outer.has(parent) || (large.has(parent) && !isPlain(entry));
}

/** The root, and the values of each further level for as long as their entries are few. */
function outerParents(root: Entry): Set<Entry> {
  const parents = new Set([root]);
  let level = root.children ?? [];
  for (let rows = root.count; level.length > 0 && rows <= FEW_ENTRIES;) {
    const structured = level.filter((entry) => !isPlain(entry));
    rows += structured.reduce((sum, { count }) => sum + count, 0);
    if (rows > FEW_ENTRIES) break;
    for (const entry of structured) parents.add(entry);
    level = structured.flatMap(({ children = [] }) => children);
  }
  return parents;
}

function largeValues(root: Entry, lines: Lines): Set<Entry> {
  const large = new Set<Entry>();
  const sizeOf = (entry: Entry): number => {
    const size = entry.children?.reduce((sum, child) => sum + sizeOf(child), entry.count) ?? 0;
    if (size > FEW_ENTRIES && !isFlat(entry, lines)) large.add(entry);
    return size;
  };
  sizeOf(root);
  return large;
}

function isPlain({ shape, children = [] }: Entry): boolean {
  return shape === 'scalar' || (shape === 'array' && children.every((item) => item.shape === 'scalar'));
}

/** Whether each of its entries is one line or a plain list, so that their rows would only repeat the text. */
function isFlat(entry: Entry, lines: Lines): boolean {
  const isOneLine = ({ start, end }: Entry): boolean => end <= lines.end(lines.lineAt(start));
  const isMinified = isOneLine(entry);
  return (entry.children ?? []).every((child) => isPlain(child) || (!isMinified && isOneLine(child)));
}
