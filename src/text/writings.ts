import { decode } from './encoding';

/** Text in one family of languages, and the code pages that it is found in. */
export interface Writing {
  pages: string[];
  /** Roughly the bits of surprise in a character that is not ASCII; `undefined` if the writing does not have it. */
  bits: (character: string, before: string, after: string) => number | undefined;
}

export const WESTERN = 'windows-1252';

export const isLetter = (character: string): boolean => /\p{L}/u.test(character);
const isLower = (character: string): boolean => /\p{Ll}/u.test(character);
const isHigh = (character: string): boolean => character > '\x7f';
const touchesAscii = (...neighbours: string[]): boolean => /[a-z]/i.test(neighbours.join(''));

const WIDE_PUNCTUATION = /[、。「」（），：；！？\u3000]/;

/** Capitals are rarer than small letters, and very rare after one. */
function caseBits(letter: string, before: string): number {
  if (letter === letter.toLowerCase()) return 0;
  return isLower(before) ? 10 : 2;
}

/** Accented letters mostly stand alone among plain ones. */
function latin(pages: string[], letters: string, rareLetters = ''): Writing {
  const crowdingBits = (before: string, after: string): number => {
    if (!isHigh(before) || !isLetter(before)) return 0;
    return touchesAscii(after) ? 1 : 4;
  };
  return {
    pages,
    bits(character, before, after) {
      const lower = character.toLowerCase()[0];
      const isCommon = letters.includes(lower);
      if (!isCommon && !rareLetters.includes(lower)) return undefined;
      return (isCommon ? 4 : 10) + crowdingBits(before, after) + caseBits(character, before);
    },
  };
}

/** The letters of another alphabet stand beside each other, and seldom beside Latin ones. */
function alphabet(pages: string[], byFrequency: string): Writing {
  const companyBits = (before: string, after: string): number => {
    if (touchesAscii(before, after)) return 8;
    return isHigh(before) || isHigh(after) ? 0 : 4;
  };
  return {
    pages,
    bits(character, before, after) {
      const rank = byFrequency.indexOf(character.toLowerCase());
      if (rank < 0) return undefined;
      return 3 + rank / 7 + companyBits(before, after) + caseBits(character, before);
    },
  };
}

/** Two bytes a character. Each standard puts its everyday characters in one block, from `first` to `last`. */
function doubleByte(page: string, [first, last]: number[], frequent: RegExp): Writing {
  let everyday: Set<string> | undefined;
  const rarityBits = (character: string): number => {
    if (frequent.test(character) || WIDE_PUNCTUATION.test(character)) return 6;
    everyday ??= new Set(decode(pairsOf(first, last), page));
    return everyday.has(character) ? 11 : 22;
  };
  const companyBits = (before: string, after: string): number => {
    if (isHigh(before) || isHigh(after)) return 0;
    return touchesAscii(before, after) ? 12 : 6;
  };
  return {
    pages: [page],
    bits(character, before, after) {
      return character === '\ufffd' ? undefined : rarityBits(character) + companyBits(before, after);
    },
  };
}

/** Every two-byte code of a block, with a space after each so that an invalid one spoils no other. */
function pairsOf(first: number, last: number): Buffer {
  const bytes: number[] = [];
  const lowest = (first & 0xff) < 0xa1 ? 0x40 : 0xa1;
  for (let code = first; code <= last; code++) if ((code & 0xff) >= lowest) bytes.push(code >> 8, code & 0xff, 0x20);
  return Buffer.from(bytes);
}

export const WESTERN_WRITINGS = [
  latin([WESTERN], 'àáâãäåæçèéêëíîïñóôöøúüß', 'ìòùõûœÿýðþšž'),
  ...['àâçèéêëîïôùûœü', 'àèéìíòóùúïüç', 'àáâãçéêíóôõú', 'áæéíóöøúýðþ', 'äåöõüšž'].map((letters) =>
    latin([WESTERN], letters, 'àáâãäåæçèéêëíîïñóôöøúüß'),
  ),
];

const KANA = /[ぁ-ヶー]/;
export const OTHER_WRITINGS = [
  ...['ąćęłńóśźż', 'áčďéěíňóřšťúůýž', 'áäčďéíĺľňóôšťúýž', 'áéíóöőúüű', 'čćđšž', 'ăâîşţ'].map((letters) =>
    latin(['windows-1250', 'iso-8859-2'], letters),
  ),
  latin(['windows-1254'], 'çğıiöşüâ'),
  latin(['windows-1257'], 'ąčęėįšųūžāēģīķļņ'),
  alphabet(['windows-1251', 'koi8-r', 'cp866'], 'оеаинтсрвлкмдпуяіыьзгбчйхжшюцъщэфєїёґ'),
  alphabet(['windows-1253', 'iso-8859-7'], 'αοτεινρσκηπμςυλίάέόδγήωχύθφώβξζψϊΐ'),
  alphabet(['windows-1255'], 'יוהלתמארבנשעקדחםפכסןצטגזףךץ'),
  alphabet(['windows-1256'], 'اليمونرتبةدعفهسكقحأجصطشخإضزذىثغءئظآؤیکپچگ،؟'),
  alphabet(['windows-874'], 'านร่อกเง้มัยลวดทีิตสะไบปคหแขใพชื์ูจุ็ำถโผึศซณธญภษฟฐฉๆฝ'),
  doubleByte('shift_jis', [0x889f, 0x9872], KANA),
  doubleByte('euc-jp', [0xb0a1, 0xcfd3], KANA),
  doubleByte(
    'gb18030',
    [0xb0a1, 0xd7f9],
    /[的一是不了在有中为个用以到时要出可对于数文件名无法定据置行取值回返信息户错误]/,
  ),
  doubleByte('big5', [0xa440, 0xc67e], /[的一是不了在有中為個用以到時要出可對於數文件名無法定資料設行取值回檔案錯誤]/),
  doubleByte('euc-kr', [0xb0a1, 0xc8fe], /[이다는의에을를하가지로한고서기니사자정시수합습없일리용있인스트음할]/),
];
