import type { Edit, SymbolEdit } from '../../core/edit/edit';
import type { PlainText } from '../../core/edit/endings';
import { refusePastedMarks } from '../../core/edit/pasted';
import type { Splice } from '../../core/edit/splice';
import { lineSplice, spanSplice, textSplices } from '../../core/edit/targets';
import { doubledBoundaries, droppedAttachments } from '../../core/edit/warnings';
import { KeyholeError } from '../../core/errors';
import { extentOf } from '../../core/outline/extent';
import type { OutlineSymbol } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import type { LineRange } from '../../core/text/ranges';
import { lineWidth, namedBudget, shareOf } from '../shared/budget';
import type { Call } from '../tool';
import type { Place } from './locator';

export interface Texts {
  current: Lines;
  plain: PlainText;
  /** All that the caller may have copied from. */
  versions: Lines[];
}

/** What one located edit does to the plain text. */
export async function splicesOf(call: Call, edit: Edit, { range, symbol }: Place, texts: Texts): Promise<Splice[]> {
  const { current, plain, versions } = texts;
  refusePastedMarks('new_string', edit.newText, versions, edit.form === 'lines' ? edit.start.line : range?.from);
  if (edit.form === 'text') {
    if (!plain.lines.text.includes(edit.oldText)) refusePastedMarks('old_string', edit.oldText, versions);
    return textSplices(plain, edit);
  }

  const warn = (warnings: string[]): void => warnings.forEach((warning) => call.warnings.add(warning));
  if (symbol && edit.form === 'symbol') {
    await refuseUnreadable(call, edit, symbol, current);
    if (edit.position === 'replace') warn(droppedAttachments(symbol, current, edit.newText));
    const { start, end, wholeLines } = extentOf(symbol, current);
    if (!wholeLines)
      return [spanSplice({ start: plain.offsetOf(start), end: plain.offsetOf(end) }, edit.newText, edit.position)];
  }
  const splice = lineSplice(plain.lines, range as LineRange, edit.newText, edit.position);
  warn(doubledBoundaries(plain.lines, splice));
  return [splice];
}

/** A replacement for a symbol that came back cut would lose the part that was not seen. */
async function refuseUnreadable(
  call: Call,
  { position, newText }: SymbolEdit,
  symbol: OutlineSymbol,
  lines: Lines,
): Promise<void> {
  if (position !== 'replace' || newText === '') return;
  const { start, end } = extentOf(symbol, lines);
  const text = lines.text.slice(start, end);
  const hasCutLine =
    text.length > lineWidth(call) && text.split(/[\r\n]/).some((line) => line.length > lineWidth(call));
  if (hasCutLine || (await shareOf(text, namedBudget(call), call)) > 1) {
    throw new KeyholeError(
      'too_large',
      `${symbol.address} is too large for one read, so it cannot be replaced whole. Edit its members, or parts of it by old_string or anchors.`,
    );
  }
}
