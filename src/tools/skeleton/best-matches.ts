import { firstSentence } from '../../core/outline/docs';
import { parentOf } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import { plural } from '../../core/text/strings';
import { printedAddress } from '../shared/addresses';
import type { Outlined } from '../shared/open';
import type { Call } from '../tool';
import type { Listing } from './listing';
import { formatNode, type SkeletonNode } from './rows';
import type { Scope } from './scope';

const MATCHES = 10;
const MATCHES_ON_REQUEST = 100;

/** The symbols of a scope that best match a query, as a flat list. */
export async function bestMatches(
  call: Call,
  { source, outline }: Outlined,
  scope: Scope,
  lines: Lines,
  { query, docs, max_tokens }: { query: string; docs?: boolean; max_tokens?: number },
): Promise<Listing> {
  const ranked = await call.analyzer.rank(
    source,
    query,
    scope.symbols.map(({ index }) => index),
    call.signal,
  );
  const best = ranked.slice(0, max_tokens ? MATCHES_ON_REQUEST : MATCHES).map((index): SkeletonNode => {
    const symbol = outline.symbols[index];
    return {
      symbol,
      signature: symbol.signature,
      doc: (docs && firstSentence(symbol, source.text)) || undefined,
      children: [],
    };
  });
  return {
    steps: best.length,
    fewestSteps: 1,
    at(steps) {
      const nodes = best.slice(0, steps);
      const rows = nodes.map((node) => {
        const parent = parentOf(outline.symbols, node.symbol);
        return formatNode(node) + (parent ? ` [in ${printedAddress(parent, lines)}]` : '');
      });
      const omitted = ranked.length - nodes.length;
      if (ranked.length === 0) rows.push('No symbol has these words. Try others, or keyhole_grep_file.');
      const more =
        steps === MATCHES_ON_REQUEST ? 'Narrow with within.' : `More: {"max_tokens":${4 * (max_tokens ?? 250)}}`;
      if (omitted > 0) rows.push(`[${plural(omitted, 'weaker match', 'weaker matches')}. ${more}]`);
      return { rows, nodes, omitted };
    },
  };
}
