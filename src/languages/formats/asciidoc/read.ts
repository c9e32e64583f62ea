import type { Reader } from '../reader';
import { type Heading, sectionsOf } from '../sections';

const TITLE = /^(={1,6}|#{1,6})[ \t]+(\S.*?)(?: \1)?$/;
/** Under a title of the older, two-line kind, by level. */
const UNDERLINES = '=-~^+';
const DELIMITER = /^(?:([-.=*_+/])\1{3,}$|--$|[|,:!]={3,}$|```(?!`))/;
const ATTRIBUTES = /^\[.*\]$/;
const ID = /^\[(?:\[([^\],]+)|[^\],#]*#([\w:-]+))/;
/** A comment, a document attribute or a directive such as `ifdef::x[]`: none starts a paragraph. */
const NO_PARAGRAPH = /^(\/\/|:!?[\w-]+!?:|\w+::\S*\[.*\]$)/;

export const read: Reader = (lines) => {
  const textOf = (line: number): string => (line <= lines.count ? lines.line(line).trimEnd() : '');
  const headings: Heading[] = [];
  let open: { delimiter: string; line: number } | undefined;
  let inParagraph = false;
  /** The lines such as `[[id]]` that belong to the next block. */
  let attributes: number[] = [];

  for (let line = 1; line <= lines.count; line++) {
    const text = textOf(line);
    const delimiter = DELIMITER.exec(text)?.[0];
    if (open) {
      if (text === open.delimiter) open = undefined;
    } else if (!text || ATTRIBUTES.test(text)) {
      if (text) attributes.push(line);
      inParagraph = false;
    } else if (!NO_PARAGRAPH.test(text) || delimiter) {
      const title: Title | undefined = inParagraph || delimiter ? undefined : titleOf(text, textOf(line + 1));
      const above = attributes.map(textOf);
      if (title && !above.some((list) => /^\[(discrete|float)\b/.test(list))) {
        const aliases = above.flatMap((list) => ID.exec(list)?.slice(1).find(Boolean) ?? []);
        const [start, nameStart] = [lines.start(attributes[0] ?? line), lines.start(line)];
        headings.push({ start, nameStart, level: title.level, name: plainText(title.text), aliases });
      }
      if (delimiter) open = { delimiter, line };
      if (title?.isUnderlined) line++;
      inParagraph = !title && !delimiter;
      attributes = [];
    }
  }
  const warnings = open
    ? [`The block at line ${open.line} is never closed, so nothing after it counts as a heading.`]
    : [];
  return { definitions: sectionsOf(headings, lines.text, '='), warnings };
};

interface Title {
  level: number;
  text: string;
  isUnderlined?: boolean;
}

function titleOf(text: string, below: string): Title | undefined {
  const marked = TITLE.exec(text);
  if (marked) return { level: marked[1].length, text: marked[2] };
  const level = UNDERLINES.indexOf(below[0]) + 1;
  const fits = level > 0 && Math.abs(below.length - text.length) < 2 && below === below[0].repeat(below.length);
  return fits && /^(?!\.).*[\p{L}\p{N}]/u.test(text) ? { level, text, isUnderlined: true } : undefined;
}

function plainText(title: string): string {
  const plain = title.replace(/\[\[[^\]]*\]\]/g, '').replace(/(?<!\w)([`*_])(?=\S)(.+?)\1(?!\w)/g, '$2');
  return plain.replace(/\s+/g, ' ').trim() || title;
}
