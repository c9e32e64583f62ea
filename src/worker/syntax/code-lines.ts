import type { Tree } from 'web-tree-sitter';
import type { Span } from '../../core/text/span';
import type { Grammar } from './grammar';

/** A non-blank line, with comments blanked and strings filled, so that neither looks like code. */
export interface CodeLine {
  /** The start of the line, indentation included. */
  start: number;
  /** Where its code ends. */
  end: number;
  indent: number;
  code: string;
}

/** A string of several lines stays on the line where it starts, so nothing is ever cut inside one. */
export function codeLines(grammar: Grammar, tree: Tree, input: string, region: Span): CodeLine[] {
  const first = tree.rootNode.descendantForIndex(region.start)?.startPosition;
  const last = tree.rootNode.descendantForIndex(Math.min(region.end, input.length - 1))?.endPosition;
  const parts: string[] = [];
  let done = region.start;
  for (const node of tree.rootNode.descendantsOfType(grammar.rules.opaque, first, last)) {
    if (!node || node.startIndex < done || node.startIndex >= region.end) continue;
    const text = input.slice(node.startIndex, Math.min(node.endIndex, region.end));
    const hidden = node.type.includes('comment') ? text.replace(/[^\n]/g, ' ') : '"'.repeat(text.trimEnd().length);
    parts.push(input.slice(done, node.startIndex), hidden);
    done = node.startIndex + hidden.length;
  }
  parts.push(input.slice(done, region.end));

  const lines: CodeLine[] = [];
  let start = region.start;
  for (const line of parts.join('').split('\n')) {
    const code = line.trim();
    const indent = line.search(/\S/);
    if (code !== '') lines.push({ start, end: start + indent + code.length, indent, code });
    start += line.length + 1;
  }
  return lines;
}
