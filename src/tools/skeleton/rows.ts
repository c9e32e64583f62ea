import { firstSentence } from '../../core/outline/docs';
import { byImportance, beyondSamples } from '../../core/outline/importance';
import type { OutlineSymbol } from '../../core/outline/model';
import { type Brevity, signatureOf } from '../../core/outline/signatures';
import type { Lines } from '../../core/text/lines';
import { formatRange } from '../../core/text/ranges';
import { ellipsize, formatCount } from '../../core/text/strings';
import { printedAddress } from '../shared/addresses';

export interface SkeletonNode {
  symbol: OutlineSymbol;
  signature: string;
  doc?: string;
  children: SkeletonNode[];
}

export interface Layout {
  rows: string[];
  nodes: SkeletonNode[];
  omitted: number;
  /** The last symbol whose signature is shortened. */
  shortened?: OutlineSymbol;
  /** The `within` value that opens the largest fold. */
  largestFold?: string;
}

const BREVITIES: Brevity[] = ['name', 'short', 'full'];
const SHORT_NAME = 30;
const LONGEST_FOLD_ADDRESS = 60;

/** The symbols that a skeleton may list, as a tree and in order of importance. It serves any budget. */
export class SkeletonTree {
  private readonly children = new Map<number, OutlineSymbol[]>();
  private readonly ranks = new Map<OutlineSymbol, number>();
  /** Each symbol's count of listed descendants. */
  private readonly sizes = new Map<number, number>();

  constructor(private readonly listed: readonly OutlineSymbol[]) {
    const parentOf = ({ parent }: OutlineSymbol): number => (this.sizes.has(parent) ? parent : -1);
    for (const symbol of listed) {
      this.sizes.set(symbol.index, 0);
      const siblings = this.children.get(parentOf(symbol));
      if (siblings) siblings.push(symbol);
      else this.children.set(parentOf(symbol), [symbol]);
    }
    for (const symbol of listed.toReversed()) {
      if (parentOf(symbol) >= 0) this.sizes.set(symbol.parent, this.sizeOf(symbol.parent) + this.weightOf(symbol));
    }
    byImportance(listed).forEach((symbol, rank) => this.ranks.set(symbol, rank));
  }

  /**
   * Steps make the skeleton richer one symbol at a time, most important first: every name, then every short
   * signature, then every full one. So a budget shortens signatures before it drops names.
   */
  get steps(): number {
    return BREVITIES.length * this.listed.length;
  }

  /** The step at which only the bulk of long maps and arrays is still folded, if there is any. */
  get sampleSteps(): number {
    const bulk = beyondSamples(this.listed).size;
    return bulk > 0 ? this.listed.length - bulk : this.steps;
  }

  layout(steps: number, lines: Lines, withDocs: boolean): Layout {
    const layout: Layout = { rows: [], nodes: [], omitted: 0 };
    const isFolded = (symbol?: OutlineSymbol): boolean => !!symbol && this.rankOf(symbol) >= steps;
    let largest = 0;
    const noteFold = (size: number, within: string): void => {
      layout.omitted += size;
      if (size > largest) [largest, layout.largestFold] = [size, within];
    };

    const visit = (siblings: OutlineSymbol[], indent: string, nodes: SkeletonNode[]): void => {
      for (let at = 0; at < siblings.length; at++) {
        const symbol = siblings[at];
        if (isFolded(symbol) && (isFolded(siblings[at + 1]) || withDocs || !this.isSlight(symbol))) {
          const first = at;
          let hidden = this.weightOf(symbol);
          while (isFolded(siblings[at + 1])) hidden += this.weightOf(siblings[++at]);
          const range = gapRange(siblings, first, at, lines);
          layout.rows.push(`${indent}${range} [+${formatCount(hidden)}]`);
          noteFold(hidden, range);
          continue;
        }
        const doc = (withDocs && firstSentence(symbol, lines.text)) || undefined;
        const node: SkeletonNode = { symbol, signature: this.signatureAt(steps, symbol), doc, children: [] };
        const inside = this.children.get(symbol.index) ?? [];
        const folded = inside.every(isFolded) ? this.sizeOf(symbol.index) : 0;
        const row = indent + formatNode(node);
        // One statement with several names gets one row.
        if (nodes.at(-1)?.symbol.start === symbol.start && layout.rows.at(-1) === row) layout.rows.pop();
        layout.rows.push(folded > 0 ? `${row} [+${formatCount(folded)} inside]` : row);
        if (node.signature !== symbol.signature) layout.shortened = symbol;
        nodes.push(node);
        if (folded > 0) noteFold(folded, printedAddress(symbol, lines, LONGEST_FOLD_ADDRESS));
        else visit(inside, `${indent} `, node.children);
      }
    };
    visit(this.children.get(-1) ?? [], '', layout.nodes);
    return layout;
  }

  private signatureAt(steps: number, symbol: OutlineSymbol): string {
    const round = Math.floor((steps - 1 - this.rankOf(symbol)) / this.listed.length);
    const signature = signatureOf(symbol, BREVITIES[Math.max(0, round)]);
    // The first step is shown whatever the budget.
    return steps === 1 ? ellipsize(signature, SHORT_NAME) : signature;
  }

  /** Whether its row costs hardly more than a fold of it alone. */
  private isSlight({ index, name }: OutlineSymbol): boolean {
    return this.sizeOf(index) === 0 && name.length <= SHORT_NAME;
  }

  private rankOf(symbol: OutlineSymbol): number {
    return this.ranks.get(symbol) ?? 0;
  }

  /** How many symbols a fold of it hides. */
  private weightOf({ index, skipped = 0 }: OutlineSymbol): number {
    return 1 + this.sizeOf(index) + skipped;
  }

  private sizeOf(index: number): number {
    return this.sizes.get(index) ?? 0;
  }
}

export function formatNode({ symbol, signature, doc }: SkeletonNode): string {
  return `${formatRange(symbol)} ${signature}${doc ? ` // ${doc}` : ''}`;
}

/** A value of `within` that holds just these siblings: with columns, if they share a line with others. */
function gapRange(siblings: OutlineSymbol[], first: number, last: number, lines: Lines): string {
  const [{ from, start }, { to, end }] = [siblings[first], siblings[last]];
  const sharesLine = siblings[first - 1]?.to === from || siblings[last + 1]?.from === to;
  return sharesLine ? `${from}:${start - lines.start(from) + 1}-${to}:${end - lines.start(to)}` : `${from}-${to}`;
}

export function nodeToJson({ symbol, signature, doc, children }: SkeletonNode): object {
  const { name, address, kind, from, to, line } = symbol;
  return { name, address, kind, from, to, line, signature, doc, children: children.map(nodeToJson) };
}
