import { firstSentence } from '../../outline/docs';
import type { OutlineSymbol } from '../../outline/model';
import { signatureOf } from '../../outline/signatures';
import { addressInNote } from '../../replies/addresses';
import type { Lines } from '../../text/lines';
import { ellipsize, formatCount } from '../../text/strings';
import { formatNode, type SkeletonNode } from './nodes';
import type { SkeletonTree } from './tree';

/** Symbols that have no rows of their own. */
export interface Fold {
  first: OutlineSymbol;
  size: number;
  /** The value of `within` that opens it. */
  within: string;
}

const SHORT_NAME = 30;

/** The indented rows of a tree after so many steps. */
export class TreeLayout {
  readonly rows: string[] = [];
  readonly nodes: SkeletonNode[];
  /** In document order. */
  readonly folds: Fold[] = [];
  /** The last symbol whose signature is shortened. */
  shortened?: OutlineSymbol;

  constructor(
    private readonly tree: SkeletonTree,
    private readonly steps: number,
    private readonly lines: Lines,
    private readonly withDocs: boolean,
  ) {
    this.nodes = this.addSiblings(tree.childrenOf(), '');
  }

  private addSiblings(siblings: OutlineSymbol[], indent: string): SkeletonNode[] {
    const nodes: SkeletonNode[] = [];
    for (let at = 0; at < siblings.length;) {
      const folded = this.countFoldedFrom(siblings, at);
      if (folded > 0) this.addFoldedSiblings(siblings, at, at + folded - 1, indent);
      else nodes.push(this.addSymbol(siblings[at], siblings[at - 1], indent));
      at += folded || 1;
    }
    return nodes;
  }

  private countFoldedFrom(siblings: OutlineSymbol[], first: number): number {
    let end = first;
    while (end < siblings.length && this.isFolded(siblings[end])) end++;
    const count = end - first;
    return count === 1 && this.costsNoMoreThanAFold(siblings[first]) ? 0 : count;
  }

  private addFoldedSiblings(siblings: OutlineSymbol[], first: number, last: number, indent: string): void {
    let size = 0;
    for (let at = first; at <= last; at++) size += this.tree.weightOf(siblings[at]);
    const within = rangeOfSiblings(siblings, first, last, this.lines);
    this.rows.push(`${indent}${within} [+${formatCount(size)}]`);
    this.folds.push({ first: siblings[first], size, within });
  }

  private addSymbol(symbol: OutlineSymbol, previous: OutlineSymbol | undefined, indent: string): SkeletonNode {
    const doc = this.withDocs ? firstSentence(symbol, this.lines.text) : undefined;
    const node: SkeletonNode = { symbol, signature: this.signatureOf(symbol), doc: doc || undefined, children: [] };
    if (node.signature !== symbol.signature) this.shortened = symbol;

    const row = indent + formatNode(node);
    // One statement with several names gets one row.
    if (previous?.start === symbol.start && this.rows.at(-1) === row) this.rows.pop();

    const children = this.tree.childrenOf(symbol);
    if (children.length > 0 && children.every((child) => this.isFolded(child))) {
      const size = this.tree.countInside(symbol);
      this.rows.push(`${row} [+${formatCount(size)} inside]`);
      this.folds.push({ first: children[0], size, within: addressInNote(symbol, this.lines) });
    } else {
      this.rows.push(row);
      node.children = this.addSiblings(children, `${indent} `);
    }
    return node;
  }

  private signatureOf(symbol: OutlineSymbol): string {
    const signature = signatureOf(symbol, this.tree.brevityAt(this.steps, symbol) ?? 'name');
    // The first step is shown whatever the budget.
    return this.steps === 1 ? ellipsize(signature, SHORT_NAME) : signature;
  }

  private isFolded(symbol: OutlineSymbol): boolean {
    return this.tree.brevityAt(this.steps, symbol) === undefined;
  }

  private costsNoMoreThanAFold(symbol: OutlineSymbol): boolean {
    return !this.withDocs && this.tree.weightOf(symbol) === 1 && symbol.name.length <= SHORT_NAME;
  }
}

/** A value of `within` that holds just these siblings: with columns, if they share a line with others. */
function rangeOfSiblings(siblings: OutlineSymbol[], first: number, last: number, lines: Lines): string {
  const { from, start } = siblings[first];
  const { to, end } = siblings[last];
  const sharesLine = siblings[first - 1]?.to === from || siblings[last + 1]?.from === to;
  if (!sharesLine) return `${from}-${to}`;
  return `${from}:${start - lines.start(from) + 1}-${to}:${end - lines.start(to)}`;
}
