import { escapeRegExp } from '../../text/strings';
import type { Query } from '../../workspace/scan/matching';
import { refuseLineEnds } from '../grep/pattern';

/** One way to read a pattern, and what the reply must say if this is the one that matched. */
export interface Reading {
  query: Query;
  note?: string;
}

const MOST_TERMS = 200;
/** An escape, a class, or one other character. */
const TOKEN = /\\[^]|\[(?:\\[^]|[^\]\\])*\]|[^]/g;

/** The readings of a search's pattern, in the order in which they are tried. */
export function readingsOfPattern(pattern: string): Reading[] {
  refuseLineEnds(pattern);
  const source = pattern.replace(/^\(\?i\)/, '');
  // The capitals of `\S` and `\p{Lu}` ask for no letter case.
  const ignoreCase =
    source !== pattern || !/\p{Lu}/u.test(source.replace(/\\[pPu]\{[^}]*\}|\\u\w{4}|\\x\w\w|\\[^]/g, ''));
  const asText = (texts: string[]): Query => textQuery(texts, !/\p{Lu}/u.test(pattern));
  if (escapeRegExp(pattern) === pattern) return [{ query: asText([pattern]) }];

  const query = expressionQuery(source, ignoreCase);
  const why = query ? 'The expression matched nothing' : 'The pattern is no valid expression';
  const alternatives = pattern.split(/\\?\|/).filter(Boolean);
  const readings: Reading[] = query ? [{ query }] : [];
  const wasText =
    query &&
    alternatives.length > 1 &&
    !pattern.includes('\\|') &&
    alternatives.every((one) => escapeRegExp(one) === one);
  readings.push({ query: asText([pattern]), note: `${why}, so it was searched as plain text.` });
  if (alternatives.length > 1 && !wasText)
    readings.push({
      query: asText(alternatives),
      note: `${why}, so each part between bars was searched as plain text.`,
    });
  return readings;
}

/** An accent may be part of its letter or a character of its own, and nobody can see which. */
export function textQuery(texts: string[], ignoreCase: boolean): Query {
  const terms = texts.map((text) =>
    [...new Set([text, text.normalize('NFC'), text.normalize('NFD')])].map(escapeRegExp).join('|'),
  );
  const isAscii = texts.every((text) => /^[ -~]*$/.test(text));
  return { source: terms.join('|'), flags: ignoreCase ? 'i' : '', terms, isAscii };
}

/** `undefined` if it is not valid. */
export function expressionQuery(source: string, ignoreCase: boolean): Query | undefined {
  // Unicode mode is slower, and refuses harmless escapes such as \-.
  const wantsUnicode = /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source);
  const flags = (ignoreCase ? 'i' : '') + (wantsUnicode && isValid(source, 'u') ? 'u' : '');
  if (!isValid(source, flags)) return undefined;
  const parts = alternativesOf(source);
  const terms = parts.length <= MOST_TERMS && parts.every((part) => isValid(part, flags)) ? parts : [source];
  return { source, flags, terms, isAscii: /^(?:[\w |()?*+:=<>'"/,;@#-]|\\[^\w]|\\[bwd])*$/.test(source) };
}

/** `a|b` gives `a` and `b`, and `\b(a|b)\(` gives `\b(a)\(` and `\b(b)\(`. */
function alternativesOf(source: string): string[] {
  const groups = [{ start: 0, end: source.length, bars: [] as number[] }];
  const open = [groups[0]];
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (token === '|') open[open.length - 1].bars.push(index);
    if (token === ')') (open.pop() ?? groups[0]).end = index;
    if (token !== '(') continue;
    groups.push({
      start: index + (/^\((\?(:|<?[=!]|<\w+>))?/.exec(source.slice(index))?.[0].length ?? 1),
      end: index,
      bars: [],
    });
    open.push(groups[groups.length - 1]);
  }
  const { start, end, bars } =
    groups[0].bars.length > 0
      ? groups[0]
      : groups.reduce((most, group) => (group.bars.length > most.bars.length ? group : most));
  const edges = [start - 1, ...bars, end];
  return edges
    .slice(1)
    .map((edge, at) => source.slice(0, start) + source.slice(edges[at] + 1, edge) + source.slice(end));
}

function isValid(source: string, flags: string): boolean {
  try {
    return !!new RegExp(source, flags);
  } catch {
    return false;
  }
}
