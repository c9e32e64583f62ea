import { type Outline, parentOf } from '../../outline/model';
import { addressInNote } from '../../replies/addresses';
import type { Lines } from '../../text/lines';
import { formatRange } from '../../text/ranges';
import { plural } from '../../text/strings';
import { type Body, type Listing, nextPageNote } from './listing';
import { listedIn, type Scope } from './scope';
import { SkeletonTree } from './tree';
import { TreeLayout } from './tree-layout';

/** The symbols of a scope from `offset` on, in order and with nothing folded, so that pages add up to all of them. */
export function page(outline: Outline, scope: Scope, lines: Lines, offset: number, withDocs: boolean): Listing {
  const listed = listedIn(scope);
  const remaining = listed.slice(offset);
  if (remaining.length === 0) {
    const rows = [`offset is past the end of ${plural(listed.length, 'symbol')}.`];
    return { steps: 0, fewestSteps: 0, at: () => ({ rows, nodes: [], omitted: 0 }) };
  }

  const parent = parentOf(outline.symbols, remaining[0]);
  const lead = parent ? [`Starts inside ${addressInNote(parent, lines)} ${formatRange(parent)}`] : [];
  const bodyOf = (count: number, above: string[], hasDocs: boolean): Body => {
    const tree = new SkeletonTree(remaining.slice(0, count));
    const { rows, nodes } = new TreeLayout(tree, tree.steps, lines, hasDocs);
    const omitted = remaining.length - count;
    if (omitted === 0) return { rows: [...above, ...rows], nodes, omitted };
    const next = { offset: offset + count };
    return { rows: [...above, ...rows, nextPageNote(plural(omitted, 'more symbol'), next)], nodes, omitted, next };
  };
  return {
    steps: remaining.length,
    fewestSteps: 0,
    // Step 0 is shown whatever the budget: one bare row, so that paging moves on.
    at: (count) => (count === 0 ? bodyOf(1, [], false) : bodyOf(count, lead, withDocs)),
  };
}
