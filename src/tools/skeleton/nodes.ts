import type { OutlineSymbol } from '../../outline/model';
import { formatRange } from '../../text/ranges';

/** A symbol as one reply shows it. */
export interface SkeletonNode {
  symbol: OutlineSymbol;
  signature: string;
  doc?: string;
  children: SkeletonNode[];
}

export function formatNode({ symbol, signature, doc }: SkeletonNode): string {
  const row = `${formatRange(symbol)} ${signature}`;
  return doc ? `${row} // ${doc}` : row;
}

export function nodeToJson({ symbol, signature, doc, children }: SkeletonNode): object {
  const { name, address, kind, from, to, line } = symbol;
  return { name, address, kind, from, to, line, signature, doc, children: children.map(nodeToJson) };
}
