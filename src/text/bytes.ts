import { partitionPoint } from '../base/collections';
import { KeyholeError } from '../base/errors';
import { decode, encode, isUtf16 } from './encoding';
import type { Lines } from './lines';
import type { Snapshot } from './snapshot';
import type { Splice } from './splices';

export interface Change {
  before: Snapshot;
  /** Sorted and disjoint, in offsets of `before`. */
  splices: Splice[];
  text: string;
}

/** Refuses text that would not come back from `encoding` as it went in. */
export function checkEncodable(text: string, encoding: string): void {
  const survives = (part: string): boolean => part.isWellFormed() && decode(encode(part, encoding), encoding) === part;
  if (survives(text)) return;
  const lost = [...text].find((character) => !survives(character)) ?? text;
  throw new KeyholeError('unsupported', `The file is ${encoding}, which cannot hold ${JSON.stringify(lost)}.`, {
    agent: 'Use an escape or another character, or ask the user to convert the file.',
  });
}

/** The file's bytes after `change`. Bytes outside the splices are copied, so even invalid ones survive. */
export function bytesAfter({ before, splices, text }: Change): Buffer {
  if (!before.stored) return encode(text, before.encoding);
  const { bytes, encoding } = before.stored;
  const body = bytes.subarray(encoding.bomLength);
  const byteOffset = isUtf16(encoding.name)
    ? (offset: number) => 2 * offset
    : byteOffsets(before.lines, body, encoding.name);
  const parts = [];
  let done = 0;
  for (const splice of splices) {
    parts.push(body.subarray(done, byteOffset(splice.start)), encode(splice.text, encoding.name));
    done = byteOffset(splice.end);
  }
  const result = Buffer.concat([bytes.subarray(0, encoding.bomLength), ...parts, body.subarray(done)]);
  if (decode(result.subarray(encoding.bomLength), encoding.name) !== text) {
    throw new KeyholeError(
      'unsupported',
      `The edit borders on bytes that are not valid ${encoding.name}, and would change them.`,
      'Replace their whole line.',
    );
  }
  return result;
}

/** Returns a function from rising text offsets to byte offsets. */
function byteOffsets({ text }: Lines, body: Buffer, encoding: string): (offset: number) => number {
  let textDone = 0;
  let bytesDone = 0;
  return (offset) => {
    const passed = text.slice(textDone, offset);
    const rest = body.subarray(bytesDone);
    const encoded = encode(passed, encoding);
    // Invalid or doubly mapped bytes do not encode back: find the longest run that decodes to no more than the text.
    const fits = (length: number): boolean => decode(rest.subarray(0, length + 1), encoding).length <= passed.length;
    const isExact = encoded.equals(rest.subarray(0, encoded.length));
    bytesDone += isExact ? encoded.length : partitionPoint(Math.min(rest.length, 4 * passed.length), fits);
    textDone = offset;
    return bytesDone;
  };
}

// Bytes that are invalid in a file's encoding read as U+FFFD. Writing that character back would replace them.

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
