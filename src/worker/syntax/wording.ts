import { ellipsize } from '../../core/text/strings';

const LONGEST_SIGNATURE = 160;

export function unquote(text: string): string {
  const quoted = /^(["'`])([^]*)\1$/.exec(text);
  return quoted ? quoted[2].replaceAll(`\\${quoted[1]}`, quoted[1]) : text;
}

/** Puts the head of a declaration on one line, as if it had been written so. */
export function oneLineSignature(head: string): string {
  const joined = /[\r\n]/.test(head)
    ? head.replace(/([([<])[ \t]*[\r\n]\s*/g, '$1').replace(/,?[ \t]*[\r\n]\s*([)\]>])/g, '$1')
    : head;
  const line = joined.replace(/\s+/g, ' ').trim();
  return ellipsize(line.replace(/(?: ?[;,{:\\]| =|(?<=\w)=)+$/, ''), LONGEST_SIGNATURE);
}

/** `Cart<T>::Line` and `Cart.prototype` as address segments. */
export function ownerSegments(owner: string, self: readonly string[]): string[] {
  return owner
    .replace(/<.*>|\[.*\]|\s+/gs, '')
    .split(/::|\./)
    .filter((segment) => segment !== '' && segment !== 'prototype' && !self.includes(segment));
}
