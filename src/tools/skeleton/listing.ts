import type { SkeletonNode } from './nodes';

/** The body of a skeleton reply. */
export interface Body {
  rows: string[];
  nodes: SkeletonNode[];
  omitted: number;
  /** The argument that changes in the call for what is left out. */
  next?: { offset: number } | { within: string };
}

/** A body at each of `steps` levels of richness, among which the budget chooses. */
export interface Listing {
  steps: number;
  /** The least that is worth a reply, whatever the budget. */
  fewestSteps: number;
  at(steps: number): Body;
}

export function nextPageNote(whatIsLeft: string, next: Body['next']): string {
  return `[${whatIsLeft}. Next: the same with ${JSON.stringify(next)}]`;
}
