import type { Point, Tree } from 'web-tree-sitter';
import { type Span, touches } from '../../text/span';
import { commonEdges } from '../../text/strings';
import { findErrors, type TreeErrors } from './errors';
import { type Fact, moveFact, readFacts } from './facts';
import type { Grammar } from './grammar';

/** A text's tree and facts. Given the previous revision, it parses and queries only what changed. */
export class ParsedText {
  readonly input: string;
  /** Annotations and the like, which masks hid from the parser. */
  readonly attached: Span[] = [];
  readonly tree: Tree;
  readonly errors: TreeErrors;
  /** Empty if the tree is not `queryable`. */
  readonly facts: Fact[];

  /** Edits the tree of `previous`, which the caller must then delete without using it. */
  constructor(
    readonly grammar: Grammar,
    readonly text: string,
    previous?: ParsedText,
  ) {
    this.input = grammar.parserInput(text, this.attached);
    const change = previous?.errors.queryable ? markChange(previous, this.input) : undefined;
    this.tree = grammar.parse(this.input, change && previous?.tree);
    this.errors = findErrors(this.tree);
    if (!this.errors.queryable) this.facts = [];
    else this.facts = previous && change ? this.updatedFacts(previous, change) : readFacts(grammar, this.tree);
  }

  private updatedFacts(previous: ParsedText, change: Span): Fact[] {
    const growth = this.input.length - previous.input.length;
    // A predicate may look at text beside a fact, so whole lines are read again.
    const dirty = {
      start: this.input.lastIndexOf('\n', change.start - 1),
      end: this.input.indexOf('\n', change.end) + 1,
    };
    dirty.end ||= this.input.length;
    for (const { startIndex, endIndex } of previous.tree.getChangedRanges(this.tree)) {
      dirty.start = Math.min(dirty.start, startIndex);
      dirty.end = Math.max(dirty.end, endIndex);
    }
    const found = readFacts(this.grammar, this.tree, { start: dirty.start - 1, end: dirty.end + 1 });
    return [
      ...previous.facts.filter(({ end }) => end < dirty.start),
      ...found.filter((fact) => touches(fact, dirty)),
      ...previous.facts
        .filter(({ start }) => start + growth > dirty.end)
        .map((fact) => moveFact(fact, (at) => at + growth)),
    ];
  }
}

/** Tells the previous tree what changed, and returns that span of the new text. Declines if most of it did. */
function markChange(previous: ParsedText, input: string): Span | undefined {
  const { prefix, suffix } = commonEdges(previous.input, input);
  if (2 * (prefix + suffix) < input.length) return undefined;
  const [oldEndIndex, newEndIndex] = [previous.input.length - suffix, input.length - suffix];
  const startPosition = advance({ row: 0, column: 0 }, input.slice(0, prefix));
  previous.tree.edit({
    startIndex: prefix,
    oldEndIndex,
    newEndIndex,
    startPosition,
    oldEndPosition: advance(startPosition, previous.input.slice(prefix, oldEndIndex)),
    newEndPosition: advance(startPosition, input.slice(prefix, newEndIndex)),
  });
  return { start: prefix, end: newEndIndex };
}

function advance({ row, column }: Point, text: string): Point {
  let lineStart = -column;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) [row, lineStart] = [row + 1, at + 1];
  return { row, column: text.length - lineStart };
}
