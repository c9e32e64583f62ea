import type { Matches, MatchRequest } from '../text/matching';
import type { Dependencies, Helper } from './dependencies';
import type { SyntaxCheck, Verdict } from './guard';
import type { Language } from './language';
import type { Outline } from './model';

export interface SourceText {
  /** Texts with one key are taken for revisions of one file, and reparsed incrementally. */
  key: string;
  language: string;
  rev: string;
  text: string;
  /** Addresses or ranges whose symbols a partial outline must have. Each focus has a `rev` of its own. */
  focus?: string[];
}

/** All work that could hang or crash. Symbols are indexes into the outline of the same text. */
export interface Analyzer {
  readonly languages: readonly Language[];
  outline(source: SourceText, signal?: AbortSignal): Promise<Outline>;
  dependencies(source: SourceText, symbols: number[], signal?: AbortSignal): Promise<Dependencies[]>;
  /** What `symbols` use, then what those use, and so on: nearest first. */
  helpers(source: SourceText, symbols: number[], signal?: AbortSignal): Promise<Helper[]>;
  /** The `candidates` that match `query`, best first. */
  rank(source: SourceText, query: string, candidates: number[], signal?: AbortSignal): Promise<number[]>;
  /** The syntax errors that an edit adds. */
  checkSyntax(edit: SyntaxCheck, signal?: AbortSignal): Promise<Verdict>;
  match(request: MatchRequest, signal?: AbortSignal): Promise<Matches>;
  /** Exact o200k tokens, or an estimate once the count is far past `cap`. */
  countTokens(text: string, cap: number, signal?: AbortSignal): Promise<number>;
}
