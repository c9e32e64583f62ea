import { isAscii } from 'node:buffer';
import { declaredNameAt, LIKELIHOOD } from '../../outline/declarations';
import { afterLineEnd, lineEndFinder } from '../../text/lines';
import { contains, type Span } from '../../text/span';
import { detach } from '../../text/strings';

/** What to look for. Plain data, so that it can go to a worker. */
export interface Query {
  /** A regular expression, tried on each line. */
  source: string;
  flags: string;
  /** Its alternatives, or the whole of it. Ranking weighs each by how rare it is. */
  terms: string[];
  /** Whether it matches plain ASCII text only, so that a file can be ruled out before it is decoded. */
  isAscii: boolean;
  /** Words whose mere presence in a matching file is reported. */
  companions?: string[];
}

/** How one term matches in a line, or at best in a file. */
export interface TermMatch {
  term: number;
  /** That it is a name which is declared there: one of `LIKELIHOOD`. */
  likelihood: number;
  /** Whether it is all of that name. */
  isWholeName: boolean;
}

export interface MatchingLine {
  /** Each term's first match, in offsets of the text. */
  terms: (TermMatch & Span)[];
  score: number;
}

export interface LinesRequest {
  query: Query;
  text: string;
  /** Of each term. */
  weights: number[];
  most: number;
}

/** All that ranking needs to know of a file. */
export interface FileMatches {
  count: number;
  terms: TermMatch[];
  /** Some of the declared names that match. */
  names: string[];
  companions: string[];
  isGenerated: boolean;
}

/** For more, one pass of the expression is quicker than a pass for each. */
const FEW_LITERALS = 3;
const KEPT_NAMES = 30;
const MINIFIED_LINE = 1000;
const GENERATED = /@generated|\b(?:auto-?generated|code generated|generated (?:by|from|with|file))\b|\bdo not edit\b/i;
const HEADER_LENGTH = 500;
/** These can tell a line by itself from a line in a text, or run on far past its end. */
const NEEDS_SINGLE_LINES = /\(\?<?!|\[\^|\\[DW]|\\s\\S|\\S\\s/;

/** An expression can run for ever, so use this only where it can be stopped. */
export class QueryMatcher {
  private readonly inText: RegExp;
  private readonly inLine: RegExp;
  private readonly terms: RegExp[];
  private readonly literals?: Buffer[];
  private readonly inUtf16?: RegExp;

  constructor(readonly query: Query) {
    const { source, flags, terms } = query;
    this.inText = new RegExp(NEEDS_SINGLE_LINES.test(source) ? '^' : source, `${flags}gm`);
    this.inLine = new RegExp(source, `${flags}s`);
    this.terms = terms.map((term) => new RegExp(term, `${flags}s`));
    const words = terms.map((term) => /^(?:\\b)?([\w ]+)(?:\\b)?$/.exec(term)?.[1] ?? '');
    if (words.includes('')) return;
    if (!flags.includes('i') && words.length <= FEW_LITERALS) this.literals = words.map((word) => Buffer.from(word));
    this.inUtf16 = new RegExp(words.map((word) => [...word].join('\\x00?')).join('|'), flags);
  }

  /** `false` only if no text that spells ASCII as these bytes do can match. It spares most files their decoding. */
  mayMatch(bytes: Buffer): boolean {
    if (this.literals) return this.literals.some((literal) => bytes.includes(literal));
    this.inText.lastIndex = 0;
    // For ASCII the test would cost as much as the search.
    return !this.query.isAscii || isAscii(bytes) || this.inText.test(bytes.toString('latin1'));
  }

  /** The same for bytes with a NUL, which may be UTF-16. It spares most binary files the guess at their encoding. */
  mayMatchWide(bytes: Buffer): boolean {
    return this.inUtf16?.test(bytes.toString('latin1')) ?? true;
  }

  /** The matching lines, best first. */
  lines(text: string, weights: number[]): MatchingLine[] {
    const found: MatchingLine[] = [];
    this.eachLine(text, (line, start, match) => {
      const terms = this.termsIn(line, match, start);
      found.push({ terms, score: Math.max(...terms.map((one) => weights[one.term] * strengthOf(one))) });
    });
    return found.sort((a, b) => b.score - a.score);
  }

  summary(text: string): FileMatches | undefined {
    const best = new Map<number, TermMatch>();
    const names = new Set<string>();
    let [count, longLines] = [0, 0];
    this.eachLine(text, (line, _, match) => {
      count++;
      if (line.length > MINIFIED_LINE) longLines++;
      for (const { term, likelihood, isWholeName, name } of this.termsIn(line, match, 0)) {
        const one = { term, likelihood, isWholeName };
        if (name && names.size < KEPT_NAMES) names.add(name);
        if (strengthOf(one) >= strengthOf(best.get(term) ?? one)) best.set(term, one);
      }
    });
    if (count === 0) return undefined;
    return {
      count,
      terms: [...best.values()],
      names: [...names].map(detach),
      companions: this.query.companions?.filter((word) => text.includes(word)) ?? [],
      isGenerated: longLines * 2 > count || GENERATED.test(text.slice(0, HEADER_LENGTH)),
    };
  }

  /** Searching the whole text finds the next candidate much faster than trying each line. */
  private eachLine(text: string, visit: (line: string, start: number, match: RegExpExecArray) => void): void {
    const nextLineEnd = lineEndFinder(text);
    for (let from = 0; from < text.length;) {
      this.inText.lastIndex = from;
      const candidate = this.inText.exec(text);
      if (!candidate) return;
      let start = candidate.index - Number(text[candidate.index] === '\n' && text[candidate.index - 1] === '\r');
      const end = nextLineEnd(start);
      while (start > from && text[start - 1] !== '\n' && text[start - 1] !== '\r') start--;
      const line = text.slice(start, end);
      const match = start < text.length && this.inLine.exec(line);
      if (match) visit(line, start, match);
      from = afterLineEnd(text, end);
    }
  }

  private termsIn(line: string, whole: RegExpExecArray, offset: number): DescribedMatch[] {
    if (this.terms.length === 1) return [describeMatch(line, whole, 0, offset)];
    const matches = this.terms.map((pattern) => pattern.exec(line));
    const found = matches.flatMap((match, term) => (match ? describeMatch(line, match, term, offset) : []));
    return found.length > 0 ? found : [describeMatch(line, whole, 0, offset)];
  }
}

type DescribedMatch = TermMatch & Span & { name?: string };

function describeMatch(line: string, match: RegExpExecArray, term: number, offset: number): DescribedMatch {
  const span = { start: match.index, end: match.index + match[0].length };
  const declared = declaredNameAt(line, span);
  return {
    term,
    start: offset + span.start,
    end: offset + span.end,
    likelihood: declared?.likelihood ?? LIKELIHOOD.none,
    isWholeName: !!declared && contains(span, declared),
    name: declared && line.slice(declared.start, declared.end),
  };
}

/** How many times more a match counts than a plain use does. */
export function strengthOf({ likelihood, isWholeName }: Omit<TermMatch, 'term'>): number {
  if (likelihood === LIKELIHOOD.likely) return isWholeName ? 8 : 3;
  return likelihood === LIKELIHOOD.possible && isWholeName ? 1.5 : 1;
}
