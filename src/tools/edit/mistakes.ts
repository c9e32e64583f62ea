import { KeyholeError } from '../../base/errors';
import type { OutlineSymbol } from '../../outline/model';
import { anchorFits, parseAnchor } from '../../text/anchors';
import type { Lines } from '../../text/lines';
import { CUT_MARKER } from '../../text/rows';
import type { Span } from '../../text/span';
import type { Splice } from '../../text/splices';
import { ellipsize, formatCount } from '../../text/strings';

const FOLD_MARKER = /(?<=^[ \t]*)⋯ \d+(-\d+)?(?=[ \t]*$)/gm;
const NUMBERED = /^([1-9]\d*)\|(.*)$/s;

/**
 * Refuses text that was copied from a reply together with its gutter, a cut marker or a fold. Text that only looks so,
 * such as `10am|standup`, passes: a gutter must be this file's.
 * @param versions the texts that the caller may have read
 * @param targetLine where the text is going, if known
 */
export function refusePastedMarks(name: string, text: string, versions: readonly Lines[], targetLine?: number): void {
  const marker = CUT_MARKER.exec(text)?.[0];
  if (marker && !versions.some((lines) => lines.text.includes(marker))) {
    throw new KeyholeError(
      'bad_input',
      `${name} holds the cut marker "${marker.trim()}", so the rest of that line would be lost.`,
      'Edit a part of the line with old_string.',
    );
  }
  const folds = text.includes('⋯') ? (text.match(FOLD_MARKER) ?? []) : [];
  const fold = folds.find((line) => !versions.some((lines) => lines.text.includes(line)));
  if (fold) {
    throw new KeyholeError(
      'bad_input',
      `${name} holds the fold "${fold}", which stands for lines that a reply left out.`,
      'Edit the text on each side of it apart, or read those lines.',
    );
  }
  const given = text.replace(/\n$/, '').split('\n');
  const guttered = versions.map((lines) => gutteredLine(given, lines, targetLine)).find(Boolean);
  if (guttered) {
    const gutter = guttered.slice(0, guttered.indexOf('|') + 1);
    throw new KeyholeError(
      'bad_input',
      `${name} still has the gutter "${gutter}" from a reply.`,
      'Send the text without it.',
    );
  }
}

function gutteredLine(given: string[], lines: Lines, targetLine: number | undefined): string | undefined {
  const isAllNumbered = given.every((text) => NUMBERED.test(text));
  return given.find((text, index) => {
    if (!text.includes('|')) return false;
    const numberedFrom = index === 0 && isAllNumbered ? targetLine : undefined;
    return hasAnchorGutter(text, lines) || hasNumberGutter(text, lines, numberedFrom);
  });
}

function hasAnchorGutter(text: string, lines: Lines): boolean {
  const anchor = parseAnchor(text);
  return anchor !== undefined && anchorFits(lines, anchor) && !lines.line(anchor.line).startsWith(`${anchor.text}|`);
}

/** A number is a gutter if it is `targetLine`, or if that line of the file follows it. */
function hasNumberGutter(text: string, lines: Lines, targetLine: number | undefined): boolean {
  const match = NUMBERED.exec(text);
  if (!match) return false;
  const [line, code] = [Number(match[1]), match[2]];
  if (line > lines.count || NUMBERED.test(lines.line(line))) return false;
  return line === targetLine || (code.trim() !== '' && code === lines.line(line));
}

const DECORATOR = /^\s*(@[\w.]+|#\[\w+|\[[A-Z]\w*)/;
const COMMENT = /^\s*(\/[/*]|#(?!\[)|<!--|--|@(type)?doc\b)|"""|'''/m;
const PLACEHOLDER =
  /^[ \t]*(?:\/[/*]|#|<!--|\{\/\*)[ \t]*(?:\.\.\.|…)[ \t]*\(?(?:existing|rest|remaining|unchanged|same|other)\b.*/im;

/** Notices whole new lines that repeat the line next to them, where the old lines did not. */
export function doubledBoundaries(lines: Lines, { start, end, text }: Splice): string[] {
  if (text === '') return [];
  const added = text.slice(0, -1).split('\n');
  const removed = lines.text.slice(start, end).split('\n').slice(0, -1);
  const above = start > 0 ? lines.line(lines.lineAt(start - 1)) : '';
  const below = end < lines.text.length ? lines.line(lines.lineAt(end)) : '';
  const isDoubled = (neighbour: string, index: number): boolean =>
    neighbour.trim() !== '' && added.at(index) === neighbour && removed.at(index) !== neighbour;

  const warnings: string[] = [];
  if (isDoubled(above, 0))
    warnings.push('new_string starts with a copy of the line above it, which is now there twice.');
  if (isDoubled(below, -1))
    warnings.push('new_string ends with a copy of the line below it, which is now there twice.');
  return warnings;
}

export function droppedAttachments(symbol: OutlineSymbol, lines: Lines, newText: string): string[] {
  const dropped = lines
    .list(symbol.from, symbol.line - 1)
    .filter((_, index) => !symbol.doc || lines.start(symbol.from + index) >= symbol.doc.end)
    .flatMap((line) => DECORATOR.exec(line)?.[1] ?? [])
    .filter((decorator) => !newText.includes(decorator));
  const isDocstring = symbol.doc !== undefined && symbol.doc.start > symbol.nameStart;
  const keepsDoc = isDocstring ? /"""|'''/.test(newText) : COMMENT.test(newText.trimStart().split(/[({]/, 1)[0]);
  if (symbol.doc && !keepsDoc) dropped.unshift('its doc comment');
  return dropped.length > 0 ? [`${symbol.address} lost ${dropped.join(', ')}, which new_string did not repeat.`] : [];
}

/** In Python or YAML such text still parses, but has left its class or its parent key. */
export function lostIndentation({ address, from }: OutlineSymbol, lines: Lines, newText: string): string[] {
  const firstLine = /^.*\S/m.exec(newText)?.[0];
  const isLost = firstLine !== undefined && /^\S/.test(firstLine) && /^\s/.test(lines.line(from));
  return isLost
    ? [`new_string starts unindented, unlike ${address}, and is written so. What follows may now lie inside it.`]
    : [];
}

/** Other edit tools take a comment such as `// ...existing code...` for the code that it stands for. */
export function placeholders(lines: Lines, newText: string): string[] {
  const comment = PLACEHOLDER.exec(newText)?.[0].trim();
  if (comment === undefined || lines.text.includes(comment)) return [];
  return [`"${ellipsize(comment, 60)}" is written literally. It keeps none of the old code.`];
}

const NAME_END = /[\p{L}\p{N}_$]{0,40}$/u;
const NAME_START = /^[\p{L}\p{N}_$]{0,40}/u;
const NAME_CHARACTER = /[\p{L}\p{N}_$]/u;
const LISTED_NAMES = 5;

/** Replacing every `total` also changes `subtotal`. */
export function matchesInLongerNames(lines: Lines, oldText: string, matches: Span[]): string[] {
  const { text } = lines;
  const [opens, closes] = [oldText[0], oldText[oldText.length - 1]].map((edge) => NAME_CHARACTER.test(edge));
  const inside = matches.filter(
    ({ start, end }) =>
      (opens && NAME_CHARACTER.test(text.charAt(start - 1))) || (closes && NAME_CHARACTER.test(text.charAt(end))),
  );
  if (inside.length === 0) return [];

  const firstLines = new Map<string, number>();
  for (const { start, end } of inside.slice(0, 1000)) {
    const head = opens ? NAME_END.exec(text.slice(Math.max(0, start - 40), start))?.[0] : '';
    const tail = closes ? NAME_START.exec(text.slice(end, end + 40))?.[0] : '';
    const name = ellipsize(`${head}${oldText}${tail}`.replace(/\s+/g, ' '), 60);
    if (!firstLines.has(name)) firstLines.set(name, lines.lineAt(start));
  }
  const names = [...firstLines].slice(0, LISTED_NAMES).map(([name, line]) => `${name} (line ${line})`);
  const more = firstLines.size > LISTED_NAMES ? ', …' : '';
  const share = `${formatCount(inside.length)} of ${formatCount(matches.length)} matches`;
  return [`replace_all also replaced inside longer names, in ${share}: ${names.join(', ')}${more}.`];
}
