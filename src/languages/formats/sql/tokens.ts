import type { Span } from '../../../text/span';

export interface Token extends Span {
  /** A `name` is a quoted one. A `hint` is either end of MySQL's `/*!50003 … *\/`, whose inside is code. */
  kind: 'word' | 'name' | 'string' | 'mark' | 'comment' | 'hint' | 'delimiter' | 'unclosed';
  /** A word in capitals, a name without its quotes, a mark, or what opens an unclosed literal. */
  value: string;
}

export interface Dialect {
  /** Backslashes escape, `#` starts a comment, comments do not nest, and there are no dollar quotes. */
  isMySql: boolean;
  /** A line with `GO` or `/` ends a batch, as for SQL Server and Oracle, and semicolons are optional. */
  hasBatches: boolean;
}

const MYSQL =
  /\/\*M?!\d{5}|^-- (MySQL|MariaDB) dump|^delimiter\s|^\)?[^-\n]{0,200}\b(engine\s*=\s*\w|auto_increment\b)|^#\s/im;
const NOT_MYSQL = /^-- PostgreSQL database dump|^PRAGMA\s|\blanguage\s+'?plpgsql\b/im;
const BATCH_END = /(?<=^[ \t]*)(?:go(?: \d+)?|\/)(?=[ \t]*$)/imy;

export function dialectOf(text: string): Dialect {
  // SQLite takes backticks too, so they count only where a quote is escaped in MySQL's way.
  const hasMySqlQuotes = /\b(table|into) `/i.test(text) && /\w\\'\w/.test(text);
  return {
    isMySql: !NOT_MYSQL.test(text) && (MYSQL.test(text) || hasMySqlQuotes),
    hasBatches: /^go[ \t]*$|;\s{1,9}^\/[ \t]*$/im.test(text),
  };
}

const DEEPEST_COMMENT = 16;
const SPACE = /\s*/y;
const WORD = /[\p{L}\p{N}_@][\p{L}\p{N}_@$]*/uy;
const REST_OF_LINE = /[^\r\n]*/y;
const HINT = /\/\*M?!\d*/y;
const DOLLAR_QUOTE = /\$(?:[\p{L}_][\p{L}\p{N}_]*)?\$/uy;
/** `[order items]`, but not the subscript in `tags[1]` or `ARRAY['a']`. */
const BRACKETED = /(?<![\w\])])\[[\p{L}_][^[\]\r\n'(),]{0,128}\]/uy;

export class Tokenizer {
  at = 0;
  /** MySQL's client changes it with `DELIMITER`. */
  delimiter = ';';
  private isInHint = false;

  /** @param entersBodies whether the inside of `$$ … $$` is read as code */
  constructor(
    private readonly text: string,
    private readonly dialect: Dialect,
    private readonly entersBodies = false,
  ) {}

  next(): Token | undefined {
    const { text, dialect, delimiter } = this;
    const start = (this.at += this.match(SPACE).length);
    if (start >= text.length) return undefined;
    const [first, pair] = [text[start], text.slice(start, start + 2)];
    if (text.startsWith(delimiter, start)) return this.take('delimiter', delimiter);
    if (pair === '--' || (first === '#' && dialect.isMySql)) return this.take('comment', this.match(REST_OF_LINE));
    if (pair === '/*' || (pair === '*/' && this.isInHint)) {
      const hint = pair === '*/' ? pair : this.match(HINT);
      if (!hint) return this.literal('comment', pair, this.commentEnd());
      this.isInHint = pair === '/*';
      return this.take('hint', hint);
    }
    if (first === "'" || first === '"' || first === '`')
      return this.literal(first === "'" ? 'string' : 'name', first, this.quoteEnd(first));
    const tag = first === '$' && !dialect.isMySql && !this.entersBodies && this.match(DOLLAR_QUOTE);
    if (tag) {
      const close = text.indexOf(tag, start + tag.length);
      return this.literal('string', tag, close < 0 ? undefined : close + tag.length);
    }
    const bracketed = first === '[' && this.match(BRACKETED);
    if (bracketed) return this.literal('name', first, start + bracketed.length);
    const batchEnd = dialect.hasBatches && this.match(BATCH_END);
    if (batchEnd) return this.take('delimiter', batchEnd);
    // In `END$$` the word stops at the delimiter.
    const [word] = this.match(WORD).split(delimiter, 1);
    return word ? this.take('word', word, word.toUpperCase()) : this.take('mark', first);
  }

  /** Passes over the rest of the line, and returns it. */
  skipLine(): string {
    const rest = this.match(REST_OF_LINE);
    this.at += rest.length;
    return rest;
  }

  private match(pattern: RegExp): string {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0] ?? '';
  }

  private take(kind: Token['kind'], written: string, value = written): Token {
    return { kind, value, start: this.at, end: (this.at += written.length) };
  }

  /** One that is never closed ends with its line, so that later statements are still found. */
  private literal(kind: Token['kind'], opener: string, end: number | undefined): Token {
    const start = this.at;
    if (end === undefined) return this.take('unclosed', this.match(REST_OF_LINE), opener);
    this.at = end;
    const value = kind === 'name' ? this.text.slice(start + 1, end - 1).replaceAll(opener + opener, opener) : '';
    return { kind, value, start, end };
  }

  private quoteEnd(quote: string): number | undefined {
    const { text, at: start } = this;
    const isEscapeString = quote === "'" && /(?<!\w)e$/i.test(text.slice(Math.max(0, start - 2), start));
    const hasEscapes = this.dialect.isMySql ? quote !== '`' : isEscapeString;
    for (let at = start + 1; at < text.length; at++) {
      if (text[at] === '\\' && hasEscapes) at++;
      else if (text[at] === quote && text[++at] !== quote) return at;
    }
    return undefined;
  }

  /** PostgreSQL's comments nest. Where nesting never closes, the first end counts, as in SQLite. */
  private commentEnd(): number | undefined {
    const marks = /\/\*|\*\//g;
    let [depth, firstEnd] = [1, undefined as number | undefined];
    marks.lastIndex = this.at + 2;
    for (let mark; depth <= DEEPEST_COMMENT && (mark = marks.exec(this.text));) {
      if (mark[0] === '*/') firstEnd ??= marks.lastIndex;
      if (mark[0] === '*/' && --depth === 0) return marks.lastIndex;
      if (mark[0] === '/*' && !this.dialect.isMySql) depth++;
    }
    return firstEnd;
  }
}
