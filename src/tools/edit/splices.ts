import type { Edit, LineEdit, SymbolEdit, TextEdit } from '../../core/edit/edit';
import type { PlainText } from '../../core/edit/endings';
import { describeMiss } from '../../core/edit/near-miss';
import { refusePastedMarks } from '../../core/edit/pasted';
import type { Splice } from '../../core/edit/splice';
import { lineSplice, matchesOf, spanSplice } from '../../core/edit/targets';
import { doubledBoundaries, droppedAttachments, lostIndentation, placeholders } from '../../core/edit/warnings';
import { KeyholeError } from '../../core/errors';
import { extentOf } from '../../core/outline/extent';
import type { OutlineSymbol } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import { formatRange, type LineRange } from '../../core/text/ranges';
import type { Snapshot } from '../../core/text/snapshot';
import { formatCount } from '../../core/text/strings';
import { lineWidth, namedBudget, shareOf } from '../shared/budget';
import type { Call } from '../tool';
import type { Place } from './locator';
import { ambiguousError, COUNTED_MATCHES } from './refusals';

const MOST_REPLACEMENTS = 1_000_000;
/** Shorter text may stand in a file by chance. */
const TELLING_LENGTH = 12;

/** Turns located edits into splices of the plain text, and warns of the slips that it notices. */
export class Splicer {
  /** @param versions all the texts that the caller may have copied from */
  constructor(
    private readonly call: Call,
    private readonly current: Snapshot,
    private readonly plain: PlainText,
    private readonly versions: Lines[],
  ) {}

  /** @param earlier the edits that precede it in the call */
  async splices(edit: Edit, { range, symbol }: Place, earlier: Edit[]): Promise<Splice[]> {
    refusePastedMarks('new_string', edit.newText, this.versions, edit.form === 'lines' ? edit.start.line : range?.from);
    this.warn(placeholders(this.plain.lines, edit.newText));
    if (edit.form === 'text') return this.ofText(edit, earlier);
    if (edit.form === 'symbol') return [await this.ofSymbol(edit, symbol as OutlineSymbol)];
    return [this.ofLines(edit, range as LineRange)];
  }

  private async ofText(edit: TextEdit, earlier: Edit[]): Promise<Splice[]> {
    const { oldText, newText, replaceAll } = edit;
    const matches = matchesOf(this.plain, oldText, replaceAll ? MOST_REPLACEMENTS : COUNTED_MATCHES, replaceAll);
    if (matches.length === 0) {
      refusePastedMarks('old_string', oldText, this.versions);
      throw new KeyholeError('no_match', `old_string is not in the file. ${this.explainMiss(edit, earlier)}`);
    }
    if (matches.length > 1 && !replaceAll) {
      const ranges = matches.map((match) => this.plain.lines.rangeOf(match));
      throw await ambiguousError(this.call, this.current, ranges);
    }
    if (matches.length > MOST_REPLACEMENTS) {
      throw new KeyholeError(
        'too_large',
        `old_string matches over ${formatCount(MOST_REPLACEMENTS)} times, the limit for replace_all. Use a command-line tool.`,
      );
    }
    return matches.map(({ start, end }) => ({ start, end, text: newText }));
  }

  private explainMiss({ oldText, newText }: TextEdit, earlier: Edit[]): string {
    const { lines } = this.plain;
    if (lines.count === 0) return 'The file is empty. Fill it with a tool that writes whole files.';
    const writer = earlier.findIndex((other) => other.newText.includes(oldText));
    if (writer >= 0) return `Edit ${writer + 1} writes it, but all edits see the file as it was. Join the two.`;

    const done = newText.trim().length >= TELLING_LENGTH ? matchesOf(this.plain, newText, 1, true) : [];
    const miss = describeMiss(lines, oldText);
    if (done.length !== 1 || oldText.includes(newText)) return miss;
    return `The edit may be done already: new_string stands at line ${formatRange(lines.rangeOf(done[0]))}. ${miss}`;
  }

  private async ofSymbol(edit: SymbolEdit, symbol: OutlineSymbol): Promise<Splice> {
    const { lines } = this.current;
    const { start, end, wholeLines } = extentOf(symbol, lines);
    if (edit.position === 'replace' && edit.newText !== '') {
      await this.refuseUnreadable(symbol, lines.text.slice(start, end));
      this.warn(droppedAttachments(symbol, lines, edit.newText));
    }
    if (wholeLines) {
      this.warn(lostIndentation(symbol, lines, edit.newText));
      return this.ofLines(edit, symbol);
    }
    const span = { start: this.plain.offsetOf(start), end: this.plain.offsetOf(end) };
    return spanSplice(span, edit.newText, edit.position);
  }

  private ofLines({ newText, position }: LineEdit | SymbolEdit, range: LineRange): Splice {
    const splice = lineSplice(this.plain.lines, range, newText, position);
    this.warn(doubledBoundaries(this.plain.lines, splice));
    return splice;
  }

  /** A replacement for a symbol that came back cut would lose the part that was not seen. */
  private async refuseUnreadable({ address }: OutlineSymbol, text: string): Promise<void> {
    const width = lineWidth(this.call);
    const hasCutLine = text.length > width && text.split(/[\r\n]/).some((line) => line.length > width);
    if (hasCutLine || (await shareOf(text, namedBudget(this.call), this.call)) > 1) {
      throw new KeyholeError(
        'too_large',
        `${address} is too large for one read, so it cannot be replaced whole. Edit its members, or parts of it by old_string or anchors.`,
      );
    }
  }

  private warn(warnings: string[]): void {
    for (const warning of warnings) this.call.warnings.add(warning);
  }
}
