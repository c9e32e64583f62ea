import { ellipsize } from '../../core/text/strings';

const LONGEST_SIGNATURE = 160;

export function unquote(text: string): string {
  // A Ruby symbol
  if (/^:\w/.test(text)) return text.slice(1);
  const quoted = /^(["'`])([^]*)\1$/.exec(text);
  return quoted ? quoted[2].replaceAll(`\\${quoted[1]}`, quoted[1]) : text;
}

/** Puts the head of a declaration on one line, as if it had been written so. A long one is cut, but keeps `name`. */
export function oneLineSignature(head: string, name: string): string {
  const joined = /[\r\n]/.test(head)
    ? head.replace(/([([<])[ \t]*[\r\n]\s*/g, '$1').replace(/,?[ \t]*[\r\n]\s*([)\]>.])/g, '$1')
    : head;
  const spaced = joined.replace(/\s+/g, ' ').trim();
  const line = spaced.replace(/(?: ?[;,{:\\]| =|(?<=\w)=)+$/, '');
  if (line.length <= LONGEST_SIGNATURE) return line;
  const nameAt = line.indexOf(name);
  const isNameCut = nameAt > LONGEST_SIGNATURE / 2 && nameAt + name.length >= LONGEST_SIGNATURE;
  const kept = isNameCut ? `${ellipsize(line, LONGEST_SIGNATURE / 4)} ${line.slice(nameAt)}` : line;
  return ellipsize(kept, LONGEST_SIGNATURE);
}

/** Splits `shop::Cart<T>::add` or `&'a Cart<T>` into the name, where it starts, and what qualifies it. */
export function splitQualified(text: string): { name: string; offset: number; owner: string } {
  const operator = /\boperator\b\s*(\(\s*\)|[^(]+)/.exec(text);
  // Template arguments are blanked, inner ones first, so that offsets hold.
  let plain = text.slice(0, operator?.index);
  for (let previous = ''; previous !== plain;)
    [previous, plain] = [plain, plain.replace(/<[^<>]*>/g, (list) => ' '.repeat(list.length))];
  const found = operator ?? /~?[\p{L}\p{N}_$]+(?=\s*$)/u.exec(plain);
  if (!found) return { name: text.replace(/\s+/g, ' '), offset: 0, owner: '' };
  const name = found[0].replace(/\s+/g, ' ').replace(/ (?!\w)/g, '');
  return { name, offset: found.index, owner: /(?:\w+\s*::\s*)*$/.exec(plain.slice(0, found.index))?.[0] ?? '' };
}

/** `Cart<T>::Line` and `Cart.prototype` as address segments. */
export function ownerSegments(owner: string, self: readonly string[]): string[] {
  return owner
    .replace(/<.*>|\[.*\]|[\s?]+/gs, '')
    .split(/::|\./)
    .filter((segment) => segment !== '' && segment !== 'prototype' && !self.includes(segment));
}
