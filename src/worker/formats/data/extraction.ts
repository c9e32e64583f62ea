import type { Extraction } from '../../../core/outline/assemble';
import type { Definition } from '../../../core/outline/model';
import type { Lines } from '../../../core/text/lines';
import type { Span } from '../../../core/text/span';
import { formatCount } from '../../../core/text/strings';
import { commentFinder } from './comments';
import { type Entry, segmentOf } from './entry';
import type { Faults } from './faults';
import { affordableWidth, keptChildren, shownEntries } from './folding';
import { nameOfItem, signatureOf } from './signature';

/** What the reader of a data format finds. */
export interface Data {
  root: Entry;
  comments: Span[];
  faults: Faults;
  warnings?: string[];
}

export function toExtraction(lines: Lines, { root, comments, faults, warnings = [] }: Data): Extraction {
  const { text } = lines;
  const commentsAbove = commentFinder(lines, comments);
  const shown = shownEntries(root, lines);
  const width = affordableWidth(root);
  const definitions: Definition[] = [];

  const addChildren = (parent: Entry): void =>
    keptChildren(parent, width).forEach((entry, index) => {
      const doc = commentsAbove(entry.start);
      const definition: Definition = {
        start: doc?.start ?? entry.start,
        end: entry.end,
        name: segmentOf(entry.key),
        nameStart: entry.start,
        kind: 'key',
        signature: signatureOf(entry, text),
        detail: !shown.has(entry),
      };
      const { anchor } = entry;
      const aliases = [nameOfItem(entry, text), anchor, anchor && `&${anchor}`].filter((name) => name !== undefined);
      if (aliases.length > 0) definition.aliases = aliases;
      if (doc) definition.doc = doc;
      if (entry.owner?.length) definition.owner = ownerUnder(parent === root ? undefined : parent, entry.owner);
      definitions.push(definition);
      if (index < width) addChildren(entry);
    });
  addChildren(root);

  const cut = `This file has too many keys to name them all. Past the first ${formatCount(width)} entries of a map or array, use keyhole_grep_file and keyhole_read_lines.`;
  return { definitions, faults: faults.list, warnings: width < Infinity ? [...warnings, cut] : warnings };
}

/** Assembly takes an owner that starts with the parent's name to mean the parent, which `a.b` under `[a]` does not. */
function ownerUnder(parent: Entry | undefined, owner: string[]): string[] {
  return parent && segmentOf(parent.key) === owner[0] ? [owner[0], ...owner] : owner;
}
