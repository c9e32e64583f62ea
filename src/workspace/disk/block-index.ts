import { isAscii, isUtf8 } from 'node:buffer';
import type { FileHandle } from 'node:fs/promises';
import { throwIfCancelled } from '../../base/errors';
import { STRAY_BYTES } from '../../text/detect-encoding';
import { decode, type Encoding, isUtf16, UTF8 } from '../../text/encoding';
import { ByteCounter } from './byte-counter';
import { blockEnd, countLineEnds } from './line-ends';

/** Where a `Block` lies in the file. */
export interface BlockEntry {
  offset: number;
  length: number;
  firstLine: number;
  column: number;
  open: boolean;
}

export interface BlockIndex {
  encoding: Encoding;
  entries: BlockEntry[];
  totalLines: number;
}

export async function readAt(handle: FileHandle, buffer: Buffer, offset: number, length: number): Promise<Buffer> {
  const { bytesRead } = await handle.read(buffer, 0, length, offset);
  return buffer.subarray(0, bytesRead);
}

/**
 * One pass over the file, with two buffers whatever its size: the next block is read while this one is counted.
 * @param detectAt judges the encoding again from an offset, since a start in plain ASCII tells nothing
 */
export async function indexBlocks(
  handle: FileHandle,
  size: number,
  atStart: Encoding,
  detectAt: (offset: number) => Promise<Encoding | undefined>,
  blockBytes: number,
  signal?: AbortSignal,
): Promise<BlockIndex> {
  const counter = new ByteCounter(blockBytes);
  const entries: BlockEntry[] = [];
  const read = (offset: number): Promise<Buffer> =>
    readAt(handle, counter.buffers[entries.length % 2], offset, Math.min(blockBytes, size - offset));
  let encoding = atStart;
  let isAsciiSoFar = encoding.bomLength === 0 && !isUtf16(encoding.name);
  let [offset, firstLine, column] = [encoding.bomLength, 1, 0];
  let endsWithLineEnd = true;
  for (let bytes = await read(offset); bytes.length > 0;) {
    throwIfCancelled(signal);
    if (isAsciiSoFar && !isAscii(bytes)) {
      isAsciiSoFar = false;
      const later = await detectAt(offset);
      if (later?.bomLength === 0 && !isUtf16(later.name)) encoding = later;
    }
    const isLast = bytes.length < blockBytes || offset + bytes.length === size;
    const { length, open } = isLast ? { length: bytes.length, open: false } : blockEnd(bytes, encoding.name);
    const block = bytes.subarray(0, length);
    entries.push({ offset, length, firstLine, column, open });
    offset += length;
    const next = read(offset);
    if (!isAsciiSoFar && encoding.name === UTF8 && !isUtf8(block)) encoding = { ...encoding, warning: STRAY_BYTES };
    firstLine += countLineEnds(counter, block, encoding.name);
    column = open ? column + decode(block, encoding.name).length : 0;
    endsWithLineEnd = /[\r\n]$/.test(decode(block.subarray(-2), encoding.name));
    bytes = await next;
  }
  return { encoding, entries, totalLines: endsWithLineEnd ? firstLine - 1 : firstLine };
}
