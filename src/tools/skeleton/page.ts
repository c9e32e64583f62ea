import { type Outline, parentOf } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import { formatRange } from '../../core/text/ranges';
import { plural } from '../../core/text/strings';
import { addressInNote } from '../shared/addresses';
import { type Listing, nextPageNote } from './listing';
import { listedIn, type Scope } from './scope';
import { SkeletonTree } from './tree';
import { TreeLayout } from './tree-layout';

/** The symbols of a scope from `offset` on, in order and with nothing folded, so that pages add up to all of them. */
export function page(outline: Outline, scope: Scope, lines: Lines, offset: number, withDocs: boolean): Listing {
  const listed = listedIn(scope);
  const remaining = listed.slice(offset);
  const lead: string[] = [];
  if (remaining.length === 0) lead.push(`offset is past the end of ${plural(listed.length, 'symbol')}.`);
  const parent = remaining[0] && parentOf(outline.symbols, remaining[0]);
  if (parent) lead.push(`Starts inside ${addressInNote(parent, lines)} ${formatRange(parent)}`);
  return {
    steps: remaining.length,
    fewestSteps: 1,
    at(count) {
      const tree = new SkeletonTree(remaining.slice(0, count));
      const { rows, nodes } = new TreeLayout(tree, tree.steps, lines, withDocs);
      const omitted = remaining.length - count;
      if (omitted === 0) return { rows: [...lead, ...rows], nodes, omitted };
      const next = { offset: offset + count };
      const note = nextPageNote(plural(omitted, 'more symbol'), next);
      return { rows: [...lead, ...rows, note], nodes, omitted, next };
    },
  };
}
