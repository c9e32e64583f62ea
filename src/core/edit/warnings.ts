import type { OutlineSymbol } from '../outline/model';
import type { Lines } from '../text/lines';
import { ellipsize } from '../text/strings';
import type { Splice } from './splice';

const DECORATOR = /^\s*(@[\w.]+|#\[\w+|\[[A-Z]\w*)/;
const COMMENT = /^\s*(\/[/*]|#(?!\[))|"""|'''/m;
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
