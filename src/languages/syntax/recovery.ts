import { type Fault, isType } from '../../outline/model';
import { type Span, touches } from '../../text/span';
import { codeLines } from './code-lines';
import type { Fact } from './facts';
import { type Fragment, parseFragment, type Part } from './fragments';
import { nameFromHead } from './heads';
import type { ParsedText } from './parsed-text';
import { closersOf, codeEnd, cutIntoPieces, joinPieces, openShell, type Piece, type Shell } from './pieces';

/** The heads and tails of the containers around a piece, without which a member would not parse. */
interface Context {
  before: Part[];
  after: Part[];
  depth: number;
}

/** Each level parses its text again, so deep errors are not followed all the way. */
const MAX_DEPTH = 6;

/**
 * A parse error swallows its neighbours. This parses a damaged region again in pieces, cut where declarations start.
 * A piece that still fails is opened, and its members are parsed one by one between its head and its tail.
 */
export class Recovery {
  readonly facts: Fact[] = [];
  readonly faults: Fault[] = [];
  private repairs = 0;

  constructor(private readonly parsed: ParsedText) {}

  recover(region: Span): void {
    const { grammar, input, errors } = this.parsed;
    const piece = { ...region, lines: codeLines(grammar, input, region) };
    const blamed = errors.spans.filter((span) => touches(span, region));
    this.explain(piece, blamed, () => this.readPieces(piece, { before: [], after: [], depth: 0 }));
  }

  private readPieces(whole: Piece, context: Context): void {
    let failed: [Piece, Fragment][] = [];
    const settle = (): void => {
      // A cut in the wrong place leaves two halves that fail apart and parse together.
      const joined = failed.length > 1 ? joinPieces(failed.map(([piece]) => piece)) : undefined;
      if (!joined || !this.accept(joined, this.parse([joined], context))) {
        for (const [piece, fragment] of failed) this.salvage(piece, fragment, context);
      }
      failed = [];
    };
    for (const piece of cutIntoPieces(this.parsed.grammar, whole)) {
      const fragment = this.parse([piece], context);
      if (this.accept(piece, fragment)) settle();
      else failed.push([piece, fragment]);
    }
    settle();
  }

  private salvage(piece: Piece, failure: Fragment, context: Context): void {
    const { grammar } = this.parsed;
    const shell = context.depth < MAX_DEPTH ? openShell(grammar, piece) : undefined;
    const opened = shell && this.parseShell(shell, context);
    const end = codeEnd(piece);
    if (shell && opened) {
      const { head, body, tail } = shell;
      const stretched = opened.fragment.facts.map((fact) =>
        fact.start < head.end && fact.end >= head.end && fact.end <= tail.start && fact.role !== 'comment'
          ? { ...fact, end }
          : fact,
      );
      this.keep(stretched, head, end);
      this.keep(stretched, tail);
      this.explain(
        piece,
        failure.errors,
        () => this.readPieces(body, inside(context, head, opened.closing)),
        opened.closing !== tail,
      );
      return;
    }

    const announced = nameFromHead(grammar, piece);
    const { standIn } = grammar.rules;
    if (shell && standIn && announced && isType({ kind: announced.kind ?? '' })) {
      this.facts.push(announced);
      this.keep(failure.facts, shell.head, shell.head.end);
      this.keep(failure.facts, shell.tail);
      this.blame(shell.head, [shell.head]);
      this.readPieces(shell.body, inside(context, standIn, closersOf(grammar, [standIn])));
      return;
    }
    this.keep(failure.facts, { start: piece.start, end });
    this.keep(failure.facts, { start: end, end: piece.end });
    const isFound = failure.facts.some((fact) => fact.inner?.start === announced?.inner?.start && fact.end >= end - 1);
    if (announced && !isFound) this.facts.push(announced);
    this.blame(piece, failure.errors);
  }

  /** Parses a container without its members: with its own tail or, failing that, with a made-up one. */
  private parseShell({ head, tail }: Shell, context: Context): { fragment: Fragment; closing: Part } | undefined {
    for (const closing of [
      tail,
      closersOf(
        this.parsed.grammar,
        head.lines.map(({ code }) => code),
      ),
    ]) {
      const fragment = this.parse([head, '\n', closing], context);
      if (fragment.errors.length === 0) return { fragment, closing };
    }
    return undefined;
  }

  /** If no part of a failed piece fails or needs a repair, the error lies between the parts, and is still reported. */
  private explain(piece: Piece, errors: Span[], readParts: () => void, isUnclosed = false): void {
    const [faults, repairs] = [this.faults.length, this.repairs];
    readParts();
    if (this.faults.length === faults && (isUnclosed || this.repairs === repairs)) this.blame(piece, errors);
  }

  private parse(parts: Part[], { before, after }: Context): Fragment {
    const { grammar, input } = this.parsed;
    const all = [...before, ...parts, ...after];
    const startsFile = typeof all[0] !== 'string' && all[0].start === 0;
    return parseFragment(grammar, input, startsFile ? all : [grammar.rules.preamble ?? '', ...all]);
  }

  private accept(piece: Piece, fragment: Fragment): boolean {
    if (fragment.errors.length > 0) return false;
    if (fragment.repaired) this.repairs++;
    this.keep(fragment.facts, piece);
    return true;
  }

  /** Keeps the facts that start in `span`. An unclosed member may have taken its container's tail, hence `limit`. */
  private keep(facts: Fact[], span: Span, limit = span.end): void {
    for (const fact of facts) {
      if (fact.start < span.start || fact.start >= span.end) continue;
      this.facts.push(fact.end > limit ? { ...fact, end: limit } : fact);
    }
  }

  private blame(piece: Piece, errors: Span[]): void {
    const code = { start: piece.lines[0]?.start ?? piece.start, end: codeEnd(piece) };
    const clamp = (offset: number): number => Math.min(Math.max(offset, code.start), code.end);
    for (const { start, end } of errors) this.faults.push({ start: clamp(start), end: clamp(end), piece: code });
  }
}

function inside({ before, after, depth }: Context, head: Part, tail: Part): Context {
  return { before: [...before, head, '\n'], after: [tail, ...after], depth: depth + 1 };
}
