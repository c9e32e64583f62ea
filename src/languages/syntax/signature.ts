import { nameOffset } from '../../outline/signatures';
import { ellipsize } from '../../text/strings';

const LONGEST = 160;
const KEPT_BEFORE_NAME = 40;

/** Puts the head of a declaration on one line, as if it had been written so. A long one is cut, but keeps `name`. */
export function oneLineSignature(head: string, name: string): string {
  const joined = /[\r\n]/.test(head)
    ? head.replace(/([([<])[ \t]*[\r\n]\s*/g, '$1').replace(/,?[ \t]*[\r\n]\s*([)\]>.])/g, '$1')
    : head;
  const spaced = joined.replace(/\s\s+|[^\S ]/g, ' ').trim();
  const line = spaced.replace(/(?: ?[;,{:\\]| (?:\|\|)?=|(?<=\w)=)+$/, '');
  if (line.length <= LONGEST) return line;

  const nameAt = nameOffset(line, name) ?? 0;
  const before = line.slice(0, nameAt);
  const isNameCut = nameAt > LONGEST / 2 && nameAt + name.length >= LONGEST;
  const prefix = isNameCut ? `${ellipsize(before, KEPT_BEFORE_NAME)} ` : before;
  return ellipsize(prefix + withFewerParameters(line.slice(nameAt), LONGEST - prefix.length), LONGEST);
}

/** Drops whole parameters from the end of the first list, so that the return type after it is still seen. */
function withFewerParameters(signature: string, width: number): string {
  if (signature.length <= width) return signature;
  const commas: number[] = [];
  let depth = 0;
  let isInList = false;
  for (const { 0: mark, index } of signature.matchAll(/[=-]>|[()[\]{}<>,]/g)) {
    if (mark === '(' && depth === 0) isInList = true;
    if ('([{<'.includes(mark)) depth++;
    if (')]}>'.includes(mark)) depth--;
    if (mark === ',' && isInList && depth === 1) commas.push(index);
    if (!isInList || depth > 0) continue;
    const rest = `, …${signature.slice(index)}`;
    const cut = commas.findLast((comma) => comma + rest.length <= width);
    return cut === undefined ? signature : signature.slice(0, cut) + rest;
  }
  return signature;
}
