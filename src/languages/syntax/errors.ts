import type { Node, Tree } from 'web-tree-sitter';
import type { Span } from '../../text/span';
import { spanOf } from './facts';

/** A query over one node with very many children takes quadratic time. */
const MOST_ERROR_CHILDREN = 5000;

export interface TreeErrors {
  /** Where the parser skipped or invented something, in order. */
  spans: Span[];
  queryable: boolean;
}

export function childNodes(node: Node): Node[] {
  return node.children.filter((child) => child !== null);
}

export function findErrors(tree: Tree): TreeErrors {
  const errors: TreeErrors = { spans: [], queryable: true };
  const pending = tree.rootNode.hasError ? [tree.rootNode] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.isError || node.isMissing) {
      errors.spans.push(spanOf(node));
      if (hasHugeError(node)) errors.queryable = false;
      continue;
    }
    const broken = childNodes(node).filter((child) => child.hasError || child.isError);
    // The missing token is one that the grammar hides.
    if (broken.length === 0) errors.spans.push({ start: node.endIndex, end: node.endIndex });
    for (const child of broken.reverse()) pending.push(child);
  }
  return errors;
}

function hasHugeError(error: Node): boolean {
  if (error.endIndex - error.startIndex < MOST_ERROR_CHILDREN) return false;
  return error.descendantsOfType('ERROR').some((node) => (node?.childCount ?? 0) > MOST_ERROR_CHILDREN);
}
