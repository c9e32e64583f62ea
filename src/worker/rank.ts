import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { childrenOf, type OutlineSymbol } from '../core/outline/model';

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}|\d+/gu;
const FILLER = new Set(
  'a an and any are as at be by can for from how if in into is it its of on or that the this to was what when where whether which will with'.split(
    ' ',
  ),
);
const BOOST = { name: 3, signature: 1, doc: 1.5, body: 1 };
const SHORTEST_ABBREVIATION = 3;

/** The `candidates` that share words with `query`, best first, by BM25 over name, signature, doc comment and body. */
export function rankSymbols(
  symbols: readonly OutlineSymbol[],
  text: string,
  query: string,
  candidates: number[],
): number[] {
  const words = splitWords(query).map((word) => word.toLowerCase());
  const telling = words.filter((word) => !FILLER.has(word));
  const stems = [...new Set((telling.length > 0 ? telling : words).map(stemmer))];

  // Only the query's words are indexed, which keeps the index of a huge file tiny.
  const termOf = new Map<string, string | undefined>();
  const index = new MiniSearch<OutlineSymbol>({
    idField: 'index',
    fields: Object.keys(BOOST),
    extractField: (symbol, field) => (field === 'index' ? symbol.index : fieldText(symbols, symbol, field, text)),
    tokenize: splitWords,
    processTerm: (word) => {
      if (!termOf.has(word)) termOf.set(word, matchingStem(word.toLowerCase(), stems));
      return termOf.get(word);
    },
  });
  index.addAll(candidates.map((candidate) => symbols[candidate]));

  const isNamed = (id: number): number => Number(symbols[id].name.toLowerCase() === query.trim().toLowerCase());
  return index
    .search(stems.join(' '), {
      boost: BOOST,
      tokenize: () => stems,
      processTerm: (stem) => stem,
      boostDocument: (id: number) => (symbols[id].detail ? 0.5 : 1),
    })
    .map(({ id }) => id as number)
    .sort((a, b) => isNamed(b) - isNamed(a));
}

function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Code abbreviates: `config` should answer to "configuration". */
function matchingStem(word: string, stems: string[]): string | undefined {
  const own = stemmer(word);
  if (stems.includes(own)) return own;
  if (own.length < SHORTEST_ABBREVIATION || FILLER.has(word)) return undefined;
  return stems.find((stem) => stem.startsWith(own) || (stem.length > SHORTEST_ABBREVIATION && own.startsWith(stem)));
}

function fieldText(symbols: readonly OutlineSymbol[], symbol: OutlineSymbol, field: string, text: string): string {
  if (field === 'name' || field === 'signature') return symbol[field];
  if (field === 'doc') return symbol.doc ? text.slice(symbol.doc.start, symbol.doc.end) : '';
  // Children are left out, or a class would outrank each of its methods.
  let body = '';
  let done = symbol.nameStart + symbol.name.length;
  for (const child of childrenOf(symbols, symbol).filter(({ detail }) => !detail)) {
    body += `${text.slice(done, child.start)} `;
    done = child.end;
  }
  return body + text.slice(done, symbol.end);
}
