import { isAscii } from 'node:buffer';
import { guessCodePage } from './code-pages';
import { canonicalEncoding, decode, type Encoding, isUtf16, isValidUtf8, UTF8 } from './encoding';

const MARKS: [string, number[]][] = [
  [UTF8, [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];
const SAMPLE_BYTES = 8192;
/** Formats that may start with pages of plain text. */
const BINARY_START = /^(%PDF-\d|!<arch>\n)/;

export const STRAY_BYTES = 'Some bytes are not valid UTF-8 and show as \ufffd.';

/**
 * Gives `undefined` for a binary file.
 * @param configured the user's `files.encoding`
 * @param partial whether `bytes` are only the start of the file
 */
export function detectEncoding(bytes: Buffer, configured = UTF8, partial = false): Encoding | undefined {
  const head = bytes.subarray(0, SAMPLE_BYTES);
  const marked = MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte));
  if (marked) return markedEncoding(bytes, marked[0], marked[1].length, partial);

  const preferred = canonicalEncoding(configured) ?? UTF8;
  const wide = head.includes(0) ? unmarkedUtf16(head, preferred) : undefined;
  if (wide) return { name: wide, bomLength: 0 };
  const valid = isValidUtf8(bytes, partial);
  const start = head.toString('latin1');
  if (looksBinary(start) || (!valid && (head.includes(0) || BINARY_START.test(start)))) return undefined;

  const legacy = preferred === UTF8 || isUtf16(preferred) ? undefined : preferred;
  // Multi-byte text is almost never valid UTF-8 by accident, so that outranks the setting.
  if (legacy && (!valid || isAscii(bytes))) return { name: legacy, bomLength: 0 };
  return valid ? { name: UTF8, bomLength: 0 } : guess(bytes);
}

function markedEncoding(bytes: Buffer, name: string, bomLength: number, partial: boolean): Encoding | undefined {
  if (looksBinary(decode(bytes.subarray(bomLength, SAMPLE_BYTES), name))) return undefined;
  const hasStrays = name === UTF8 && !isValidUtf8(bytes, partial);
  return hasStrays ? { name, bomLength, warning: STRAY_BYTES } : { name, bomLength };
}

/** A stray control character does not make a source file binary. */
function looksBinary(sample: string): boolean {
  // eslint-disable-next-line no-control-regex
  const controls = sample.match(/[\0-\x06\x0e-\x19]/g)?.length ?? 0;
  if (sample.includes('\0')) return controls > sample.length / 100;
  return controls > Math.max(2, sample.length / 10);
}

/** In UTF-16 text, spaces and line ends put a zero in one half of a unit, and few characters put it in the other. */
function unmarkedUtf16(head: Buffer, preferred: string): string | undefined {
  const zeros = [0, 0];
  head.forEach((byte, index) => byte === 0 && zeros[index % 2]++);
  const name = zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
  const [fewer, more] = zeros.sort((a, b) => a - b);
  const text = decode(head, name);
  // Chinese and Japanese prose has no spaces.
  const isProse = text.includes('\n') && !isValidUtf8(head, true) && !/[\p{Co}\p{Cs}\p{Cn}]/u.test(text.slice(0, -1));
  const looksLikeText = more * 4 >= text.length || (text.includes('\n') && text.includes(' ')) || isProse;
  const likely = name === preferred || (fewer * 4 <= more && looksLikeText);
  return head.length % 2 === 0 && likely && !looksBinary(text) ? name : undefined;
}

function guess(bytes: Buffer): Encoding {
  const sample = nonAsciiLines(bytes);
  if (isMostlyUtf8(sample)) return { name: UTF8, bomLength: 0, warning: STRAY_BYTES };
  const name = guessCodePage(sample);
  return { name, bomLength: 0, warning: `Not UTF-8: read as ${name}, a guess.` };
}

/** Double-byte text holds valid sequences by chance, but seldom a whole run of them. */
function isMostlyUtf8(sample: Buffer): boolean {
  const runs = sample.toString().match(/[^\p{ASCII}]+/gu) ?? [];
  const all = runs.join('');
  const strays = all.split('\ufffd').length - 1;
  const inCleanRuns = runs.filter((run) => !run.includes('\ufffd')).join('').length;
  return strays <= inCleanRuns || strays * 5 <= all.length;
}

/** Code is mostly ASCII, which tells a detector nothing. */
function nonAsciiLines(bytes: Buffer): Buffer {
  const text = bytes.toString('latin1');
  const high = /[\x80-\xff]/g;
  let sample = '';
  for (let match = high.exec(text); match && sample.length < SAMPLE_BYTES / 2; match = high.exec(text)) {
    const before = /[^\r\n]*$/.exec(text.slice(Math.max(0, match.index - 60), match.index))?.[0] ?? '';
    const after = text.slice(match.index, match.index + SAMPLE_BYTES).split(/[\r\n]/, 1)[0];
    sample += `${before}${after}\n`;
    high.lastIndex = match.index + after.length;
  }
  return Buffer.from(sample, 'latin1');
}
