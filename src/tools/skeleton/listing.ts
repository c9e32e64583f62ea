import type { SkeletonNode } from './rows';

/** The body of a skeleton reply, at each of `steps` levels of richness. */
export interface Listing {
  steps: number;
  /** The least that is worth a reply, whatever the budget. */
  fewestSteps: number;
  at(steps: number): { rows: string[]; nodes: SkeletonNode[]; omitted: number; next?: Record<string, unknown> };
}
