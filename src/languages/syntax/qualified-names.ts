export function unquote(text: string): string {
  // A Ruby symbol
  if (/^:\w/.test(text)) return text.slice(1);
  const quoted = /^(["'`])([^]*)\1$/.exec(text);
  return quoted ? quoted[2].replaceAll(`\\${quoted[1]}`, quoted[1]) : text;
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
