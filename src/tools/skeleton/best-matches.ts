import { firstSentence } from '../../outline/docs';
import { parentOf } from '../../outline/model';
import { printedAddress } from '../../replies/addresses';
import type { Lines } from '../../text/lines';
import { plural } from '../../text/strings';
import type { Outlined } from '../open';
import type { Call } from '../tool';
import { type Listing, nextPageNote } from './listing';
import { formatNode, type SkeletonNode } from './nodes';
import type { SkeletonInput } from './request';
import type { Scope } from './scope';

const MATCHES = 10;
const MATCHES_ON_REQUEST = 100;

/** The symbols of a scope that best match a query, as a flat list. */
export async function bestMatches(
  call: Call,
  { source, outline }: Outlined,
  scope: Scope,
  lines: Lines,
  { query, docs, max_tokens, offset = 0 }: SkeletonInput & { query: string },
): Promise<Listing> {
  const candidates = scope.symbols.map(({ index }) => index);
  const ranked = await call.analyzer.rank(source, query, candidates, call.signal);
  const remaining = ranked.slice(offset);

  const toNode = (index: number): SkeletonNode => {
    const symbol = outline.symbols[index];
    const doc = docs ? firstSentence(symbol, source.text) : undefined;
    return { symbol, signature: symbol.signature, doc: doc || undefined, children: [] };
  };
  const toRow = (node: SkeletonNode): string => {
    const parent = parentOf(outline.symbols, node.symbol);
    return parent ? `${formatNode(node)} [in ${printedAddress(parent, lines)}]` : formatNode(node);
  };
  const best = remaining.slice(0, max_tokens ? MATCHES_ON_REQUEST : MATCHES).map(toNode);
  return {
    steps: best.length,
    fewestSteps: 1,
    at(count) {
      const nodes = best.slice(0, count);
      const rows = best.length > 0 ? nodes.map(toRow) : [whyNone(ranked.length)];
      const omitted = remaining.length - count;
      if (omitted === 0) return { rows, nodes, omitted };
      const next = { offset: offset + count };
      const note = nextPageNote(plural(omitted, 'weaker match', 'weaker matches'), next);
      return { rows: [...rows, note], nodes, omitted, next };
    },
  };
}

function whyNone(matches: number): string {
  if (matches === 0) return 'No symbol has these words. Try others, or keyhole_grep_file.';
  return `offset is past the end of ${plural(matches, 'match', 'matches')}.`;
}
