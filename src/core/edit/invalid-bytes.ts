// Bytes that are invalid in a file's encoding read as U+FFFD. Writing that character back would replace them.
import { encode } from '../text/encoding';
import type { Snapshot } from '../text/snapshot';
import type { Splice } from './splice';

const STAND_IN = '\ufffd';

export function hasInvalidBytes({ text, stored }: Snapshot): boolean {
  if (!stored || !text.includes(STAND_IN)) return false;
  return !encode(text, stored.encoding.name).equals(stored.bytes.subarray(stored.encoding.bomLength));
}

/** Splits each splice around the stand-ins that it repeats, so that their bytes stay. */
export function aroundStandIns(text: string, splices: Splice[]): Splice[] {
  return splices.flatMap((splice) => {
    const oldParts = text.slice(splice.start, splice.end).split(STAND_IN);
    const newParts = splice.text.split(STAND_IN);
    if (oldParts.length !== newParts.length) return splice;
    let next = splice.start;
    return oldParts.flatMap((old, index) => {
      const start = next;
      next += old.length + STAND_IN.length;
      return old === newParts[index] ? [] : { start, end: start + old.length, text: newParts[index] };
    });
  });
}

export function writesStandIn(splices: Splice[]): boolean {
  return splices.some(({ text }) => text.includes(STAND_IN));
}
