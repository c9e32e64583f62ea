import type { Diagnostic, GuardRules, Literal } from '../../outline/guard';
import { escapeRegExp } from '../../text/strings';

interface Rule extends Partial<Literal> {
  open: string;
  isComment: boolean;
}

/** A literal that is open, or that code is embedded in. */
interface Opened {
  rule: Rule;
  start: number;
  /** Finds whatever comes next in it. */
  next: RegExp;
  /** Of nested comments, or of the brackets of embedded code. */
  depth: number;
}

/** The text with comments turned to spaces and strings to quotes, so that all that is left is code. */
export interface Code {
  code: string;
  errors: Diagnostic[];
}

/** Tells a language's code from its comments and strings, and finds those that never end. */
export class Literals {
  private readonly rules: Rule[];
  private readonly opener: string;
  private readonly patterns = new Map<string, RegExp>();

  constructor({ comments = [], strings = [] }: GuardRules) {
    const toRules = (list: (string | Literal)[], isComment: boolean): Rule[] =>
      list.map((rule) => ({ ...(typeof rule === 'string' ? { open: rule } : rule), isComment }));
    this.rules = [...toRules(comments, true), ...toRules(strings, false)];
    this.opener = this.rules.map(({ open }) => open).join('|') || '(?!)';
  }

  read(text: string): Code {
    const parts: string[] = [];
    const errors: Diagnostic[] = [];
    const hosts: Opened[] = [];
    let [at, copied] = [0, 0];

    const hide = (start: number, end: number, { isComment }: Rule): void => {
      const literal = text.slice(start, end);
      parts.push(text.slice(copied, start), isComment ? literal.replace(/[^\n]/g, ' ') : '"'.repeat(literal.length));
      at = copied = end;
    };
    const readOn = (literal: Opened, start: number, from: number): void => {
      const { end, outcome } = scan(text, literal, from);
      hide(start, end, literal.rule);
      if (outcome === 'embeds') hosts.push(literal);
      if (outcome === 'unclosed') errors.push(unclosed(literal));
    };

    for (;;) {
      const host = hosts.at(-1);
      const found = this.exec(host ? `${this.opener}|[(){}]` : this.opener, 'gm', text, at);
      if (!found) break;
      const { rule, match } = this.ruleAt(text, found.index) ?? {};
      at = found.index + Math.max(1, found[0].length);
      if (rule && match && rule.close) {
        readOn({ rule, start: found.index, next: this.nextIn(rule, match[1] ?? ''), depth: 0 }, found.index, at);
      } else if (rule) hide(found.index, at, rule);
      else if (host) {
        host.depth += '({'.includes(found[0]) ? 1 : -1;
        if (host.depth === 0) readOn(hosts.pop() as Opened, at, at);
      }
    }
    return { code: parts.join('') + text.slice(copied), errors: [...errors, ...hosts.map(unclosed)] };
  }

  private ruleAt(text: string, offset: number): { rule: Rule; match: RegExpExecArray } | undefined {
    for (const rule of this.rules) {
      const match = this.exec(rule.open, 'ym', text, offset);
      if (match) return { rule, match };
    }
    return undefined;
  }

  private nextIn({ open, close = '', escape, embeds, nests, oneLine }: Rule, mark: string): RegExp {
    const groups = {
      embeds,
      escape,
      close: close.replaceAll('$1', () => escapeRegExp(mark)),
      nests: nests && open,
      unclosed: oneLine && '(?=\\n)',
    };
    const parts = Object.entries(groups).flatMap(([name, source]) => (source ? `(?<${name}>${source})` : []));
    return this.pattern(parts.join('|'), 'gm');
  }

  private exec(source: string, flags: string, text: string, offset: number): RegExpExecArray | null {
    const pattern = this.pattern(source, flags);
    pattern.lastIndex = offset;
    return pattern.exec(text);
  }

  private pattern(source: string, flags: string): RegExp {
    let pattern = this.patterns.get(flags + source);
    if (!pattern) this.patterns.set(flags + source, (pattern = new RegExp(source, flags)));
    return pattern;
  }
}

/** Reads a literal up to its end, or up to the bracket that starts code in it. */
function scan(text: string, literal: Opened, from: number): { end: number; outcome?: 'embeds' | 'unclosed' } {
  const { next } = literal;
  next.lastIndex = from;
  for (let match; (match = next.exec(text));) {
    const { embeds, close, nests, unclosed } = match.groups ?? {};
    if (embeds !== undefined) return { end: next.lastIndex - 1, outcome: 'embeds' };
    if (unclosed !== undefined) return { end: match.index, outcome: 'unclosed' };
    if (nests !== undefined) literal.depth++;
    if (close !== undefined && literal.depth === 0) return { end: next.lastIndex };
    if (close !== undefined) literal.depth--;
  }
  return { end: text.length, outcome: 'unclosed' };
}

function unclosed({ rule, start }: Opened): Diagnostic {
  const what = rule.isComment ? 'comment' : 'string';
  return { offset: start, message: rule.oneLine ? `the ${what} does not end on its line` : `the ${what} never ends` };
}
