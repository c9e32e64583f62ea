import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { MB } from '../limits';
import { Lines } from './lines';

const ALPHABET = 'abcdefghijkmnpqrstuvwxyz23456789';

/** 40 bits of a hash. A string and its UTF-8 bytes give the same tag. */
export function revisionOf(text: string | Buffer): string {
  const digest = createHash('sha1').update(text).digest();
  return Array.from(digest.subarray(0, 8), (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

/** Texts that replies have named. A revision belongs to its file: another file's says nothing about this one. */
export class Revisions {
  private readonly texts: LRUCache<string, string>;

  constructor(maxBytes = 64 * MB) {
    this.texts = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: (text, key) => 2 * (text.length + key.length) + 100,
    });
  }

  remember(fileKey: string, rev: string, text: string): void {
    if (this.texts.get(rev + fileKey) === undefined) this.texts.set(rev + fileKey, text);
  }

  recall(fileKey: string, rev: string): Lines | undefined {
    const text = this.texts.get(rev + fileKey);
    return text === undefined ? undefined : new Lines(text);
  }
}
