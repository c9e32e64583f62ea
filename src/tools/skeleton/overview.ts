import { isCallable, lineageOf, type Outline, symbolAtOffset } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import { formatRange } from '../../core/text/ranges';
import { plural } from '../../core/text/strings';
import type { Listing } from './listing';
import { SkeletonTree } from './rows';
import type { Scope } from './scope';

const IMPORTS_WIDTH = 240;
const LISTED_STRADDLERS = 3;

const wholeFileTrees = new WeakMap<Outline, SkeletonTree>();

/** The symbols of a scope as an indented tree, folded as the budget demands. */
export function overview(outline: Outline, scope: Scope, lines: Lines, withDocs: boolean): Listing {
  const tree = scope.label ? new SkeletonTree(scope.symbols) : wholeFileTree(outline);
  const lead = scope.label ? scopeNotes(scope) : importsRow(outline, lines);
  return {
    steps: tree.steps,
    fewestSteps: 1,
    at(steps) {
      const { rows, nodes, omitted, shortened, largestFold } = tree.layout(steps, lines, withDocs);
      const next = omitted > 0 ? { within: largestFold } : undefined;
      const fold = `[${plural(omitted, 'symbol')} folded (+n). Open a fold, e.g. ${JSON.stringify(next)}, or use query.]`;
      const note = omitted > 0 ? [fold] : shortened ? ['[Signatures are shortened. Full ones: within.]'] : [];
      return { rows: [...lead, ...rows, ...note], nodes, omitted, next };
    },
  };
}

function wholeFileTree(outline: Outline): SkeletonTree {
  const tree = wholeFileTrees.get(outline) ?? new SkeletonTree(outline.symbols.filter(({ detail }) => !detail));
  wholeFileTrees.set(outline, tree);
  return tree;
}

function importsRow({ imports, symbols }: Outline, lines: Lines): string[] {
  const topLevel = imports.filter(({ start }) => !lineageOf(symbols, symbolAtOffset(symbols, start)).some(isCallable));
  if (topLevel.length === 0) return [];
  const sources = [...new Set(topLevel.map(({ source }) => source).filter(Boolean))];
  let width = 0;
  const listed = sources.filter((source) => (width += source.length + 2) <= IMPORTS_WIDTH);
  const more = sources.length > listed.length ? [`+${sources.length - listed.length} more`] : [];
  const range = formatRange(lines.rangeOf({ start: topLevel[0].start, end: topLevel[topLevel.length - 1].end }));
  return [`${range} imports: ${[...listed, ...more].join(', ')}`];
}

function scopeNotes({ symbols, straddling }: Scope): string[] {
  const partly = straddling.slice(-LISTED_STRADDLERS).map((symbol) => `${symbol.address} ${formatRange(symbol)}`);
  return [
    ...(partly.length > 0 ? [`Reaching outside the range: ${partly.join(', ')}`] : []),
    ...(symbols.length === 0 ? ['No symbols are inside. Read it with keyhole_read_symbol or keyhole_read_lines.'] : []),
  ];
}
