import { isAscii } from 'node:buffer';
import { analyse } from 'chardet';
import { canonicalEncoding, decode, encode, type Encoding, isUtf16, isValidUtf8, UTF8 } from './encoding';

const MARKS: [string, number[]][] = [
  [UTF8, [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];
const SAMPLE_BYTES = 8192;
const WESTERN = 'windows-1252';
const SURE_CONFIDENCE = 25;
const SURE_LATIN_CONFIDENCE = 35;

/**
 * Gives `undefined` for a binary file.
 * @param configured the user's `files.encoding`
 * @param partial whether `bytes` are only the start of the file
 */
export function detectEncoding(bytes: Buffer, configured = UTF8, partial = false): Encoding | undefined {
  const head = bytes.subarray(0, SAMPLE_BYTES);
  const marked = MARKS.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte));
  if (marked) {
    const [name, { length: bomLength }] = marked;
    return looksBinary(decode(head.subarray(bomLength), name)) ? undefined : { name, bomLength };
  }
  const preferred = canonicalEncoding(configured) ?? UTF8;
  const wide = head.includes(0) ? unmarkedUtf16(head, preferred) : undefined;
  if (wide) return { name: wide, bomLength: 0 };
  const valid = isValidUtf8(bytes, partial);
  if (looksBinary(head.toString('latin1')) || (!valid && head.includes(0))) return undefined;

  const legacy = preferred === UTF8 || isUtf16(preferred) ? undefined : preferred;
  // Multi-byte text is almost never valid UTF-8 by accident, so that outranks the setting.
  if (legacy && (!valid || isAscii(bytes))) return { name: legacy, bomLength: 0 };
  return valid ? { name: UTF8, bomLength: 0 } : guess(bytes);
}

/** A stray control character does not make a source file binary. */
function looksBinary(sample: string): boolean {
  // eslint-disable-next-line no-control-regex
  const controls = sample.match(/[\0-\x06\x0e-\x19]/g)?.length ?? 0;
  return controls > sample.length / (sample.includes('\0') ? 100 : 10) && (controls > 2 || sample.includes('\0'));
}

/** In UTF-16 text, spaces and line ends put a zero in one half of a unit, and few characters put it in the other. */
function unmarkedUtf16(head: Buffer, preferred: string): string | undefined {
  const zeros = [0, 0];
  head.forEach((byte, index) => byte === 0 && zeros[index % 2]++);
  const name = zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
  const [fewer, more] = zeros.sort((a, b) => a - b);
  const text = decode(head, name);
  const likely = name === preferred || (fewer * 4 <= more && (more * 4 >= text.length || /\n[^]* /.test(text)));
  return head.length % 2 === 0 && likely && !looksBinary(text) ? name : undefined;
}

function guess(bytes: Buffer): Encoding {
  const sample = nonAsciiLines(bytes);
  const asUtf8 = sample.toString().match(/[^\p{ASCII}]/gu) ?? [];
  if (asUtf8.filter((character) => character === '\ufffd').length * 2 <= asUtf8.length) {
    return { name: UTF8, bomLength: 0, warning: 'Some bytes are not valid UTF-8 and show as \ufffd.' };
  }
  const name = confidentGuess(sample) ?? WESTERN;
  return { name, bomLength: 0, warning: `Not UTF-8: read as ${name}, a guess.` };
}

function confidentGuess(sample: Buffer): string | undefined {
  // Accented Latin letters stand alone among ASCII ones; other scripts come in runs.
  const runs = sample.toString('latin1').match(/[\x80-\xff]+/g) ?? [];
  const highBytes = runs.join('').length;
  const latin = highBytes < runs.length * 1.6;
  if (highBytes < 8) return undefined;
  const candidates = analyse(sample);
  const western = candidates.find(({ name }) => /8859-1$|1252/.test(name))?.confidence ?? 0;
  const needed = latin ? Math.max(SURE_LATIN_CONFIDENCE, western * 1.5) : SURE_CONFIDENCE;
  for (const candidate of candidates.filter(({ confidence }) => confidence >= needed)) {
    const name = canonicalEncoding(candidate.name);
    if (!name || name.startsWith('utf') || name === 'iso-8859-1') continue;
    if (latin === /8859-[29]$|125[04]/.test(name) && encode(decode(sample, name), name).equals(sample)) return name;
  }
  return undefined;
}

/** Code is mostly ASCII, which tells a detector nothing. */
function nonAsciiLines(bytes: Buffer): Buffer {
  const text = bytes.toString('latin1');
  const high = /[\x80-\xff]/g;
  let sample = '';
  for (let match = high.exec(text); match && sample.length < SAMPLE_BYTES; match = high.exec(text)) {
    const before = /[^\r\n]*$/.exec(text.slice(Math.max(0, match.index - 60), match.index))?.[0] ?? '';
    const after = text.slice(match.index, match.index + SAMPLE_BYTES).split(/[\r\n]/, 1)[0];
    sample += `${before}${after}\n`;
    high.lastIndex = match.index + after.length;
  }
  return Buffer.from(sample, 'latin1');
}
