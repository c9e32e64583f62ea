import { decode } from './encoding';
import { isLetter, OTHER_WRITINGS, WESTERN, WESTERN_WRITINGS, type Writing } from './writings';

/** How many bits better than Western a reading must be to count as sure. */
const MARGIN = 8;
/** A reading that is worse than this, for each byte that is not ASCII, is no language at all. */
const NONSENSE = 9;
/** The bits of a character that the writing does not have. */
const FOREIGN = 15;
const LETTER_RUN = /\[?(?<![\x80-\xff])[\xc0-\xff]{4,}(?![\x80-\xff])/g;
const RULER = /(?<![\x80-\xff])([\x80-\xff])\1{3,}(?![\x80-\xff])/g;
const SIGNS = '\u00a0“”„‘’–—…«»°©®™€£¥¢§¶·•¿¡ºª×÷±µ¹²³¼½¾´№';

/**
 * The code page in which `lines` read most like a language. Western unless another is clearly better.
 * General detectors need more prose than a comment or two.
 */
export function guessCodePage(lines: Buffer): string {
  const sample = wordsOnly(lines);
  const [western] = readings(sample, WESTERN_WRITINGS);
  const [other] = readings(sample, OTHER_WRITINGS);
  const highBytes = sample.filter((byte) => byte > 0x7f).length;
  const isClearlyBetter = other.bits + Math.max(MARGIN, western.bits / 20) < western.bits;
  const isLanguage = other.bits < NONSENSE * highBytes;
  return isClearlyBetter && isLanguage ? other.page : WESTERN;
}

/** Drops what would pass for a word of another alphabet: rulers, and the lists of accented letters in code. */
function wordsOnly(sample: Buffer): Buffer {
  const text = sample
    .toString('latin1')
    .replace(RULER, '')
    .replace(LETTER_RUN, (run) => (isLetterList(run) ? '' : run));
  return Buffer.from(text, 'latin1');
}

/** A list repeats no letter, and stands in brackets, runs in order, or has each letter in both cases. */
function isLetterList(run: string): boolean {
  const codes = [...Buffer.from(run, 'latin1')];
  if (new Set(codes).size < codes.length) return false;
  if (run.startsWith('[')) return true;
  const inOrder = codes.filter((code, at) => code > codes[at - 1] && code < codes[at - 1] + 8);
  const inBothCases = codes.filter((code) => codes.includes(code ^ 0x20));
  return Math.max(inOrder.length, inBothCases.length) >= codes.length * 0.6;
}

function readings(sample: Buffer, writings: Writing[]): { page: string; bits: number }[] {
  return writings
    .flatMap((writing) => writing.pages.map((page) => ({ page, bits: surprise(decode(sample, page), writing) })))
    .sort((a, b) => a.bits - b.bits);
}

function surprise(text: string, writing: Writing): number {
  let bits = 0;
  for (const { 0: character, index } of text.matchAll(/[^\p{ASCII}]/gu)) {
    const [before = ' ', after = ' '] = [text[index - 1], text[index + 1]];
    // A ruler says no more than its first characters.
    if (character === before && character === text[index - 2] && character !== '\ufffd') continue;
    bits += writing.bits(character, before, after) ?? signBits(character, before, after);
  }
  return bits;
}

function signBits(character: string, before: string, after: string): number {
  if (/[\ufffd\p{Cc}]/u.test(character)) return 2 * FOREIGN;
  if (!SIGNS.includes(character)) return FOREIGN;
  const isInsideWord = isLetter(before) && isLetter(after) && !'\u00a0’´·–—…'.includes(character);
  const isMisplaced = '’¶'.includes(character) && !isLetter(before) && isLetter(after);
  return isInsideWord || isMisplaced ? FOREIGN : 4;
}
