// The ways an agent can get one function's whole text, each as the list of calls it takes.
import type { Keyhole, SkeletonSymbol } from '../lib/keyhole';
import { linesOf } from '../lib/source';
import { tokens } from '../lib/tokens';
import { keywords, searchStem, type Lookup } from './lookups';

export interface Attempt {
  /** The tokens of each call: its arguments and its reply. */
  calls: number[];
  /** False if the method failed, and the whole file had to be read as well. */
  found: boolean;
  /** Where the function came in a query's results, from 1. */
  rank?: number;
}

const READ_LINES = 100;
const GREP = { matches: 100, columns: 200, tries: 3 };

const call = ({ source }: Lookup, input: object, reply: string) =>
  tokens(JSON.stringify({ path: source.path, ...input })) + tokens(reply);

const fileTokens = new WeakMap<object, number>();

export function wholeFile(lookup: Lookup): Attempt {
  if (!fileTokens.has(lookup.source)) fileTokens.set(lookup.source, call(lookup, {}, lookup.source.text));
  return { calls: [fileTokens.get(lookup.source)], found: true };
}

const giveUp = (lookup: Lookup, calls: number[]) => ({ calls: [...calls, ...wholeFile(lookup).calls], found: false });

function grep(lookup: Lookup, pattern: string, matches: (text: string, line: number) => boolean) {
  const hits = linesOf(lookup.source.text)
    .map((text, index) => ({ text, line: index + 1 }))
    .filter(({ text, line }) => matches(text, line));
  const cost = (shown: typeof hits) =>
    call(lookup, { pattern }, shown.map(({ text, line }) => `${line}:${text.slice(0, GREP.columns)}`).join('\n'));
  return { hits, cost };
}

/** Raw text, from the function's first line of code: no gutter, no doc comment and no wrong guess is charged. */
function reads(lookup: Lookup) {
  const lines = linesOf(lookup.source.text);
  const calls = [];
  for (let from = lookup.target.codeFrom; from <= lookup.target.to; from += READ_LINES) {
    const to = from + READ_LINES - 1;
    calls.push(call(lookup, { from, to }, lines.slice(from - 1, to).join('\n')));
  }
  return calls;
}

export function grepName(lookup: Lookup): Attempt {
  const { name } = lookup.target;
  const word = new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`);
  const { hits, cost } = grep(lookup, name, (text) => word.test(text));
  return { calls: [cost(hits.slice(0, GREP.matches)), ...reads(lookup)], found: true };
}

/** The best a grep can do: a pattern that matches the definition and nothing else. */
export function grepDefinition(lookup: Lookup): Attempt {
  const { hits, cost } = grep(lookup, lookup.target.name, (_, line) => line === lookup.target.line);
  return { calls: [cost(hits), ...reads(lookup)], found: true };
}

/** Greps the longest keywords' stems in turn. Any hit inside the function is taken as recognised. */
export function grepKeywords(lookup: Lookup): Attempt {
  const calls = [];
  const longestFirst = keywords(lookup.description).sort((a, b) => b.length - a.length);
  for (const word of longestFirst.slice(0, GREP.tries)) {
    const stem = searchStem(word);
    const { hits, cost } = grep(lookup, stem, (text) => text.toLowerCase().includes(stem));
    const shown = hits.slice(0, GREP.matches);
    calls.push(cost(shown));
    if (shown.some(({ line }) => line >= lookup.target.codeFrom && line <= lookup.target.to)) {
      return { calls: [...calls, ...reads(lookup)], found: true };
    }
  }
  return giveUp(lookup, calls);
}

export async function readSymbol(keyhole: Keyhole, lookup: Lookup, address = lookup.target.name): Promise<Attempt> {
  const { source, target } = lookup;
  const input = { symbols: [address] };
  const reply = await keyhole.text('read_symbol', source, input).catch((error) => error.message);
  const calls = [call(lookup, input, reply)];
  // The first and last lines may be shared with other code, of which a reply shows nothing.
  const body = linesOf(source.text)
    .slice(target.codeFrom, target.to - 1)
    .join('\n');
  return reply.includes(body) ? { calls, found: true } : giveUp(lookup, calls);
}

/** A query, then a read of the function if it is among the first five results. */
export async function querySkeleton(keyhole: Keyhole, lookup: Lookup): Promise<Attempt> {
  const { source, target, description: query } = lookup;
  const search = call(lookup, { query }, await keyhole.text('file_skeleton', source, { query }));
  const results: SkeletonSymbol[] = (await keyhole.json('file_skeleton', source, { query })).symbols;
  const index = results.findIndex(
    ({ line, to }) => [target.line, ...target.otherLines].includes(line) && to === target.to,
  );
  const rank = index < 0 ? undefined : index + 1;
  if (!(rank <= 5)) return { ...giveUp(lookup, [search]), rank };
  const { calls, found } = await readSymbol(keyhole, lookup, results[index].address);
  return { calls: [search, ...calls], found, rank };
}
