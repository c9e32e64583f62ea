import { groupBy } from '../../base/collections';
import { beyondSamples, byImportance } from '../../outline/importance';
import type { OutlineSymbol } from '../../outline/model';
import type { Brevity } from '../../outline/signatures';

const BREVITIES: Brevity[] = ['name', 'short', 'full'];
const NO_PARENT = -1;

/**
 * The symbols that a skeleton may list, as a tree and in order of importance. It serves any budget.
 *
 * Steps make the skeleton richer one symbol at a time, most important first: every name, then every short signature,
 * then every full one. So a budget shortens signatures before it drops names.
 */
export class SkeletonTree {
  readonly steps: number;
  private readonly children: Map<number, OutlineSymbol[]>;
  /** By index. Each try at a budget looks up every symbol, which is slow in a map of 100,000. */
  private readonly ranks: number[] = [];
  private readonly descendants: (number | undefined)[] = [];

  /** @param listed in document order. One whose parent is not among them is a root. */
  constructor(readonly listed: readonly OutlineSymbol[]) {
    this.steps = BREVITIES.length * listed.length;
    for (const { index } of listed) this.descendants[index] = this.ranks[index] = 0;
    this.children = groupBy(listed, ({ parent }) => (parent in this.descendants ? parent : NO_PARENT));
    for (const symbol of listed.toReversed()) {
      const counted = this.descendants[symbol.parent];
      if (counted !== undefined) this.descendants[symbol.parent] = counted + this.weightOf(symbol);
    }
    byImportance(listed).forEach(({ index }, rank) => (this.ranks[index] = rank));
  }

  /** The step at which only the bulk of long maps and arrays is still folded, if there is any. */
  get sampleSteps(): number {
    const bulk = beyondSamples(this.listed).size;
    return bulk > 0 ? this.listed.length - bulk : this.steps;
  }

  /** Without `parent`, the roots. */
  childrenOf(parent?: OutlineSymbol): OutlineSymbol[] {
    return this.children.get(parent?.index ?? NO_PARENT) ?? [];
  }

  countInside({ index }: OutlineSymbol): number {
    return this.descendants[index] ?? 0;
  }

  /** How many symbols a fold of it hides. */
  weightOf(symbol: OutlineSymbol): number {
    return 1 + this.countInside(symbol) + (symbol.skipped ?? 0);
  }

  /** How much of its signature a symbol shows after so many steps; `undefined` if it has no row yet. */
  brevityAt(steps: number, symbol: OutlineSymbol): Brevity | undefined {
    const stepsSinceItsFirst = steps - 1 - this.ranks[symbol.index];
    return stepsSinceItsFirst < 0 ? undefined : BREVITIES[Math.floor(stepsSinceItsFirst / this.listed.length)];
  }
}
