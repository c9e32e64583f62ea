import type { Lines } from '../../../text/lines';
import { type Span, trimmedEnd } from '../../../text/span';
import { Faults } from '../faults';
import { checkCount } from '../reader';

/** A declaration, or a rule with its block. */
export interface Statement extends Span {
  /** What precedes its `{` or `;`, with a space for each character of a comment. */
  head: string;
  hasBlock: boolean;
  parent?: Statement;
}

/** What may end a head, or hide what would. */
const SPECIAL = /[{}()[\];"'\\/]/g;
const STRING_STOP = /["'\\\r\n}]|#\{/g;
const BARE_URL = /(?<=url)\([^"'()\r\n]*(?:(?<=\\)["'()][^"'()\r\n]*)*(?<!\\)\)/iy;
const NOT_SPACE = /\S/g;
const LINE_END = /[\r\n]|$/g;
const ENDS_LINE = /[ \t]*[\r\n]/y;
const DEEPEST_STRING = 8;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

/** Cuts CSS, SCSS or Less into statements. PostCSS gives nothing at all for a text with one error. */
export class StyleParser {
  /** In order, so parents come first. */
  readonly statements: Statement[] = [];
  readonly comments: Span[] = [];
  readonly faults: Faults;
  bracketsMatch = true;
  private readonly text: string;
  private at = 0;

  /** @param trustsIndent whether indentation, and not only a bracket, ends a block */
  constructor(
    private readonly lines: Lines,
    private readonly language: string,
    private readonly trustsIndent = false,
  ) {
    const text = (this.text = lines.text);
    this.faults = new Faults(lines);
    let open: Statement | undefined;
    let contentEnd = 0;
    const abandon = (block: Statement): Statement | undefined => {
      this.mismatch(block.start, 'this { is never closed');
      block.end = Math.max(block.end, contentEnd);
      return block.parent;
    };

    while (this.skipBlank()) {
      const first = text[this.at];
      while (open && trustsIndent && this.isOutside(open, first === '}')) open = abandon(open);
      if (first === '}') {
        if (open) open.end = this.at + 1;
        else this.mismatch(this.at, 'this } closes nothing');
        open = open?.parent;
        contentEnd = ++this.at;
      } else if (first === ';') {
        this.at++;
      } else {
        const statement = this.readStatement(open);
        checkCount(this.statements.push(statement), 'declarations');
        contentEnd = statement.end;
        if (statement.hasBlock) open = statement;
      }
    }
    while (open) open = abandon(open);
  }

  private readStatement(parent?: Statement): Statement {
    const { text } = this;
    const start = this.at;
    const brackets: number[] = [];
    let head = '';
    for (;;) {
      const mark = text[this.seek(SPECIAL)] ?? '';
      const at = this.at;
      const givesUp = !mark || (this.trustsIndent && '{;'.includes(mark) && this.sees(ENDS_LINE, at + 1));
      if (givesUp && brackets.length > 0)
        this.mismatch(brackets[0], `this ${text[brackets.splice(0)[0]]} is never closed`);
      const isValue = mark === '{' && (/[#@]/.test(text[at - 1] ?? '') || text.startsWith('--', start));
      if (!mark || (brackets.length === 0 && '{};'.includes(mark) && !isValue)) break;

      if (mark === '/' && this.takeComment()) head += text.slice(start + head.length, at) + ' '.repeat(this.at - at);
      else if (mark === '"' || mark === "'") this.takeString();
      else if (mark !== '(' || !this.take(BARE_URL)) {
        if (mark in CLOSERS) brackets.push(at);
        else if (')]}'.includes(mark) && !this.close(brackets, mark)) break;
        this.at += mark === '\\' ? 2 : 1;
      }
    }
    head = (head + text.slice(start + head.length, this.at)).trimEnd();
    const hasBlock = text[this.at] === '{';
    const end = hasBlock || text[this.at] === ';' ? ++this.at : trimmedEnd(text, { start, end: start + head.length });
    return { start, end, head, hasBlock, parent };
  }

  /** False if the closer is that of the block around. */
  private close(brackets: number[], closer: string): boolean {
    const opener = brackets.pop();
    if (opener === undefined) this.faults.add(this.at, `this ${closer} closes nothing`);
    else if (CLOSERS[this.text[opener]] !== closer) {
      this.mismatch(opener, `this ${this.text[opener]} is never closed`);
      return closer !== '}';
    }
    return true;
  }

  /** In SCSS a string may hold code, with strings of its own: `"#{f("a")}"`. */
  private takeString(nesting = 0): boolean {
    const { text } = this;
    const start = this.at++;
    for (let depth = 0; ; this.at++) {
      const stop = text[this.seek(STRING_STOP)] ?? '\n';
      if (stop === '\\') this.at += text.startsWith('\r\n', this.at + 1) ? 2 : 1;
      else if (stop === '#') depth += Number(this.language === 'scss');
      else if (stop === '}') depth = Math.max(0, depth - 1);
      else if (stop === text[start] && depth === 0) return ++this.at > 0;
      else if (stop === '\n' || stop === '\r' || nesting > DEEPEST_STRING) break;
      else if (depth > 0 && !this.takeString(nesting + 1)) break;
      else if (depth > 0) this.at--;
    }
    this.mismatch(start, 'this string is never closed');
    this.at = start + 1;
    return false;
  }

  private takeComment(): boolean {
    const { text, at: start } = this;
    if (text.startsWith('/*', start)) {
      const close = text.indexOf('*/', start + 2);
      if (close < 0) this.faults.add(start, 'this comment is never closed');
      this.at = close < 0 ? text.length : close + 2;
    } else if (text.startsWith('//', start) && this.language !== 'css') this.seek(LINE_END);
    else return false;
    this.comments.push({ start, end: this.at });
    return true;
  }

  /** False at the end of the text. */
  private skipBlank(): boolean {
    do this.seek(NOT_SPACE);
    while (this.takeComment());
    return this.at < this.text.length;
  }

  private isOutside(block: Statement, isCloser: boolean): boolean {
    const { lines, at } = this;
    const lineStart = lines.start(lines.lineAt(at));
    const indentOf = (start: number): number => this.text.slice(start, start + 200).search(/[^ \t]/);
    if (at - lineStart !== indentOf(lineStart)) return false;
    return at - lineStart + Number(isCloser) <= indentOf(lines.start(lines.lineAt(block.start)));
  }

  private seek(pattern: RegExp): number {
    pattern.lastIndex = this.at;
    return (this.at = pattern.exec(this.text)?.index ?? this.text.length);
  }

  private sees(pattern: RegExp, offset: number): boolean {
    pattern.lastIndex = offset;
    return pattern.test(this.text);
  }

  private take(pattern: RegExp): boolean {
    const isThere = this.sees(pattern, this.at);
    if (isThere) this.at = pattern.lastIndex;
    return isThere;
  }

  private mismatch(offset: number, message: string): void {
    this.bracketsMatch = false;
    this.faults.add(offset, message);
  }
}
