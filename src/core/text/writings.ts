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
const touchesAscii = (before: string, after: string): boolean => /[a-z]/i.test(before + after);
const caseBits = (letter: string, before: string): number =>
  letter === letter.toLowerCase() ? 0 : isLower(before) ? 10 : 2;

/** Accented letters mostly stand alone among plain ones. */
function latin(pages: string[], letters: string, rareLetters = ''): Writing {
  return {
    pages,
    bits(character, before, after) {
      const lower = character.toLowerCase()[0];
      const own = letters.includes(lower) ? 4 : rareLetters.includes(lower) ? 10 : undefined;
      const crowding = before > '\x7f' && isLetter(before) ? (touchesAscii('', after) ? 1 : 4) : 0;
      return own && own + crowding + caseBits(character, before);
    },
  };
}

function alphabet(pages: string[], byFrequency: string): Writing {
  return {
    pages,
    bits(character, before, after) {
      const rank = byFrequency.indexOf(character.toLowerCase());
      const company = touchesAscii(before, after) ? 8 : before > '\x7f' || after > '\x7f' ? 0 : 4;
      return rank < 0 ? undefined : 3 + rank / 7 + company + caseBits(character, before);
    },
  };
}

/** Two bytes a character. Each standard puts its everyday characters in one block, from `first` to `last`. */
function doubleByte(page: string, [first, last]: number[], frequent: RegExp): Writing {
  let everyday: Set<string> | undefined;
  return {
    pages: [page],
    bits(character, before, after) {
      everyday ??= new Set(decode(pairsOf(first, last), page).replaceAll('\ufffd', ''));
      const company = before > '\x7f' || after > '\x7f' ? 0 : touchesAscii(before, after) ? 12 : 6;
      if (frequent.test(character) || /[、。「」（），：；！？\u3000]/.test(character)) return 6 + company;
      return character === '\ufffd' ? undefined : (everyday.has(character) ? 11 : 22) + company;
    },
  };
}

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
