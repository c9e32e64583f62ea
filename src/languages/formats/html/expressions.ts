import type { Span } from '../../../text/span';
import type { NameUse } from '../reader';

/** Where a value may start, so that `/` opens a regular expression and `<` a tag. */
const BEFORE_VALUE = '(?<=(?:[(,=:[!&|?{;]|=>|\\breturn|\\*/)\\s{0,200}.)';
const TOKEN = new RegExp(
  [
    '"(?:[^"\\\\\\r\\n]|\\\\[^]){0,5000}"',
    "'(?:[^'\\\\\\r\\n]|\\\\[^]){0,5000}'",
    '//.*',
    '/\\*[^]{0,20000}?\\*/',
    `/${BEFORE_VALUE}(?:[^/\\\\\\r\\n[]|\\\\.|\\[(?:[^\\]\\\\\\r\\n]|\\\\.){0,200}\\]){1,500}/`,
    `<${BEFORE_VALUE}(?=[a-zA-Z>]|!--)`,
    '[\\p{L}_$][\\p{L}\\p{N}_$]*',
    '[()[\\]{}`"\']',
  ].join('|'),
  'gu',
);
const TEMPLATE_STOP = /\\[^]|`|\$\{/g;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}', $: '}' };

/** Follows the brackets and strings of JavaScript in a template, which is all that it takes to find where it ends. */
export class Expression {
  /** What is wrong with it, if anything. */
  error?: string;
  /** `$` stands for the `${` of a template literal. */
  private readonly open: string[] = [];

  /** @param uses takes the names that it uses */
  constructor(private readonly uses: NameUse[]) {}

  /** Gives the offset of the `}` that ends it, of a tag inside it if `hasTags`, or else `end`. */
  read(whole: string, { start, end }: Span, hasTags = false): number {
    const text = whole.slice(0, end);
    const { open } = this;
    for (let at = start; ;) {
      const pattern = open.at(-1) === '`' ? TEMPLATE_STOP : TOKEN;
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) break;
      const { 0: token, index } = match;
      at = index + token.length;
      if (token === '`' && open.at(-1) === '`') open.pop();
      else if (token === '${' || '([{`'.includes(token)) open.push(token[0]);
      else if (')]}'.includes(token)) {
        // A lost `)` must not take the rest of the file with it.
        while (token === '}' && /[([]/.test(open.at(-1) ?? '')) this.error = `a ${open.pop()} is never closed`;
        if (token === '}' && open.length === 0) return index;
        if (CLOSERS[open.at(-1) ?? ''] === token) open.pop();
        else this.error ??= `a ${token} closes nothing`;
      } else if (token === '<' && hasTags) return index;
      else if (token === '"' || token === "'") this.error ??= 'a string is never closed';
      else if (/^[\p{L}_$]/u.test(token) && isUse(text, index, at)) this.uses.push({ start: index, name: token });
    }
    if (open.length > 0) this.error ??= `a ${open[0]} is never closed`;
    return end;
  }
}

/** Neither the member in `a.b` nor the key in `{ b: 1 }`. */
function isUse(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 40), start).trimEnd();
  if (before.endsWith('.')) return before.endsWith('...') || before.endsWith('this.');
  return !(text[end] === ':' && /[{,]$/.test(before));
}
