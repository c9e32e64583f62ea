import { createScanner, type JSONScanner } from 'jsonc-parser';
import type { Span } from '../../../text/span';

const LITERAL = /^(true|false|null)$|^-?\d/;
const COLON_AHEAD = /[ \t]*:/y;
const NEXT_LINE = /[\r\n]([ \t]*)\S/g;

/** A cursor on the tokens of a stretch of JSON, less its white space and comments. */
export class Tokens {
  /** The token's first character; empty at the end. */
  first = '';
  start = 0;
  end: number;
  previousEnd = 0;
  startsLine = false;
  /** Of the line that the token is on. */
  indent = 0;
  line = -1;
  private readonly scanner: JSONScanner;
  private below = { line: -1, indent: 0 };

  constructor(
    private readonly text: string,
    private readonly span: Span,
    private readonly comments: Span[],
    private readonly onFault: (offset: number, message: string) => void,
  ) {
    this.scanner = createScanner(text.slice(span.start, span.end));
    this.end = span.start;
    this.next();
  }

  /** A string's value, or another token's text. */
  get value(): string {
    return this.scanner.getTokenValue();
  }

  get isScalar(): boolean {
    return this.first === '"' || LITERAL.test(this.value);
  }

  get precedesColon(): boolean {
    COLON_AHEAD.lastIndex = this.end;
    return COLON_AHEAD.test(this.text);
  }

  /** Of the next line that is not blank. */
  get indentBelow(): number {
    if (this.below.line !== this.line) {
      NEXT_LINE.lastIndex = this.end;
      this.below = { line: this.line, indent: NEXT_LINE.exec(this.text)?.[1].length ?? 0 };
    }
    return this.below.indent;
  }

  next(): void {
    const { scanner, text, span } = this;
    this.previousEnd = this.end;
    for (let isTrivia = true; isTrivia;) {
      scanner.scan();
      this.start = span.start + scanner.getTokenOffset();
      this.end = Math.min(span.end, span.start + scanner.getPosition());
      this.first = this.start < span.end ? text[this.start] : '';
      const isComment = this.first === '/' && this.end - this.start > 1;
      if (isComment) this.comments.push({ start: this.start, end: this.end });
      if (scanner.getTokenError()) this.onFault(this.start, `malformed ${kindOf(this.first)}`);
      isTrivia = isComment || (this.first !== '' && ' \t\r\n'.includes(this.first));
    }
    this.startsLine = scanner.getTokenStartLine() !== this.line;
    this.line = scanner.getTokenStartLine();
    if (this.startsLine) this.indent = scanner.getTokenStartCharacter();
  }
}

function kindOf(first: string): string {
  return first === '"' ? 'string' : first === '/' ? 'comment' : 'number';
}
