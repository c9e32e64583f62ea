import { isCallable, lineageOf, type Outline, symbolAtOffset } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import { formatRange, type LineRange } from '../../core/text/ranges';
import { plural } from '../../core/text/strings';
import { addressAndRange } from '../shared/addresses';
import type { Listing } from './listing';
import { type Layout, SkeletonTree } from './rows';
import type { Scope } from './scope';

interface Imports {
  range: LineRange;
  sources: string[];
}

const IMPORTS_WIDTH = 240;
const IMPORTS_WIDTH_PER_STEP = 8;
const LISTED_STRADDLERS = 3;

const wholeFileTrees = new WeakMap<Outline, SkeletonTree>();

/** The symbols of a scope as an indented tree, folded as the budget demands. With `samples`, long lists of a whole file fold anyway. */
export function overview(outline: Outline, scope: Scope, lines: Lines, withDocs: boolean, samples: boolean): Listing {
  const tree = scope.label ? new SkeletonTree(scope.symbols) : wholeFileTree(outline);
  const imports = scope.label ? undefined : importsOf(outline, lines);
  const notes = scope.label ? scopeNotes(scope, lines) : [];
  return {
    steps: samples && !scope.label ? tree.sampleSteps : tree.steps,
    fewestSteps: 1,
    at(steps) {
      const layout = tree.layout(steps, lines, withDocs);
      const { rows, nodes, omitted, largestFold } = layout;
      // Under a tight budget, imports give way to names.
      const width = steps < tree.steps ? Math.min(IMPORTS_WIDTH, steps * IMPORTS_WIDTH_PER_STEP) : IMPORTS_WIDTH;
      const lead = imports ? [importsRow(imports, width)] : notes;
      const next = omitted > 0 ? { within: largestFold } : undefined;
      return { rows: [...lead, ...rows, ...foldNote(layout)], nodes, omitted, next };
    },
  };
}

function foldNote({ omitted, largestFold, shortened }: Layout): string[] {
  const within = (value?: string): string => JSON.stringify({ within: value });
  if (omitted > 0)
    return [`[${plural(omitted, 'symbol')} folded (+n). Open one, e.g. ${within(largestFold)}, or use query.]`];
  return shortened
    ? [`[Signatures are shortened. Full ones: e.g. ${within(`${shortened.from}-${shortened.to}`)}]`]
    : [];
}

function wholeFileTree(outline: Outline): SkeletonTree {
  const tree = wholeFileTrees.get(outline) ?? new SkeletonTree(outline.symbols.filter(({ detail }) => !detail));
  wholeFileTrees.set(outline, tree);
  return tree;
}

function importsOf({ imports, symbols }: Outline, lines: Lines): Imports | undefined {
  const topLevel = imports.filter(({ start }) => !lineageOf(symbols, symbolAtOffset(symbols, start)).some(isCallable));
  if (topLevel.length === 0) return undefined;
  return {
    range: lines.rangeOf({ start: topLevel[0].start, end: topLevel[topLevel.length - 1].end }),
    sources: [...new Set(topLevel.map(({ source }) => source).filter(Boolean))],
  };
}

function importsRow({ range, sources }: Imports, width: number): string {
  let used = 0;
  const listed = sources.filter((source) => (used += source.length + 2) <= width);
  const more = sources.length > listed.length ? [`+${sources.length - listed.length} more`] : [];
  return `${formatRange(range)} imports: ${[...listed, ...more].join(', ')}`;
}

function scopeNotes({ symbols, straddling }: Scope, lines: Lines): string[] {
  const partly = straddling.slice(-LISTED_STRADDLERS).map((symbol) => addressAndRange(symbol, lines));
  return [
    ...(partly.length > 0 ? [`Reaching outside the range: ${partly.join(', ')}`] : []),
    ...(symbols.length === 0 ? ['No symbols are inside. Read it with keyhole_read_symbol or keyhole_read_lines.'] : []),
  ];
}
