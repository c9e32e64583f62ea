import { partitionPoint } from '../../base/collections';
import { mergeSpans, type Span } from '../../text/span';
import { childNodes } from './errors';
import type { ParsedText } from './parsed-text';

/** The stretches whose parse cannot be trusted: each error, out to the nearest sound top-level declarations. */
export function damagedRegions({ grammar, tree, input, errors }: ParsedText): Span[] {
  if (errors.spans.length === 0) return [];
  if (tree.rootNode.isError || !errors.queryable) return [{ start: 0, end: input.length }];

  const { startsPiece, leadIn } = grammar.rules;
  const bounds = [0];
  let previousLine = '';
  for (const node of childNodes(tree.rootNode)) {
    if (node.type.includes('comment')) continue;
    const line = input.slice(node.startIndex, input.indexOf('\n', node.startIndex)).slice(0, 200).trim();
    const isBound =
      node.startPosition.column === 0 && grammar.test(startsPiece, line) && !grammar.test(leadIn, previousLine);
    // The declaration after an error may be the half of one that the error cut off.
    if (isBound && !node.hasError) bounds.push(node.startIndex);
    previousLine = line;
  }
  bounds.push(input.length);

  const boundsBefore = (offset: number): number => partitionPoint(bounds.length, (index) => bounds[index] < offset);
  return mergeSpans(
    errors.spans.map(({ start, end }) => ({
      start: bounds[Math.max(0, boundsBefore(start) - 1)],
      end: bounds[boundsBefore(end + 1)] ?? input.length,
    })),
  );
}
