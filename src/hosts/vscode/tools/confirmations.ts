import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import { KeyholeError } from '../../../base/errors';
import type { PastEdit } from '../../../history/past-edit';
import { lineCount, unifiedDiff } from '../../../text/hunks';
import { revisionOf } from '../../../text/snapshot';
import { commonEdges, ellipsize, plural } from '../../../text/strings';
import { previewEdit } from '../../../tools/edit/tool';
import type { Call, CallOptions } from '../../../tools/tool';
import type { Settings } from '../../../workspace/settings';
import type { FileRef } from '../../../workspace/workspace';
import { codeBlock, escapeMarkdown, revealInvisible } from '../markdown';
import { needsConfirmation } from './auto-approval';

const SHOWN_LINES = 600;
const SHOWN_LINES_IN_DIALOG = 30;
const SHOWN_WIDTH = 1000;

/** Asks before an edit, and holds the edit to what was shown: the file may change while the user decides. */
export class Confirmations {
  /** From a call's input to the change that its confirmation showed. */
  private readonly shown = new LRUCache<string, string>({ max: 500 });

  async prepare(input: unknown, call: Call): Promise<vscode.LanguageModelToolConfirmationMessages | undefined> {
    this.shown.delete(keyOf(input));
    // An edit that cannot be planned fails in the same way when it is invoked, and needs no question first.
    const preview = await previewEdit(input, call, (file) => needsConfirmation(file, call.settings)).catch(
      () => undefined,
    );
    if (!preview) return undefined;
    const { file, edit } = preview;
    this.shown.set(keyOf(input), fingerprint(file, edit));
    const message = `${escapeMarkdown(file.label)}: ${tally(edit)}\n\n${codeBlock(readableDiff(edit, SHOWN_LINES), 'diff')}`;
    return { title: 'Allow this edit?', message: new vscode.MarkdownString(message) };
  }

  approver(input: unknown, settings: Settings): CallOptions['approve'] {
    let approved = this.shown.get(keyOf(input));
    return async (file, edit) => {
      if (approved === undefined && !needsConfirmation(file, settings)) return;
      // The input was altered after the question, or the edit has only now become possible.
      approved ??= await ask(file, edit);
      if (approved !== fingerprint(file, edit)) {
        throw new KeyholeError(
          'stale',
          `${file.label} changed while the user was deciding, so the edit is no longer the one that they saw.`,
          'Nothing was written. Call again to show it afresh.',
        );
      }
    };
  }
}

async function ask(file: FileRef, edit: PastEdit): Promise<string> {
  const detail = readableDiff(edit, SHOWN_LINES_IN_DIALOG);
  const answer = await vscode.window.showWarningMessage(
    `Let the agent edit ${file.label}? (${tally(edit)})`,
    { modal: true, detail },
    'Edit',
  );
  if (!answer)
    throw new KeyholeError('denied', 'The user declined the edit, so nothing was written.', 'Ask them how to go on.');
  return fingerprint(file, edit);
}

function keyOf(input: unknown): string {
  return revisionOf(JSON.stringify(input) ?? '');
}

/** The removed and added lines, without their numbers, which a change elsewhere may shift. */
function fingerprint(file: FileRef, { before, after, hunks }: PastEdit): string {
  const lines = hunks.map((hunk) => [
    before.list(hunk.before.from, hunk.before.to),
    after.list(hunk.after.from, hunk.after.to),
  ]);
  return revisionOf(JSON.stringify([file.key, lines]));
}

function tally({ hunks }: PastEdit): string {
  const count = (side: 'before' | 'after'): number => hunks.reduce((sum, hunk) => sum + lineCount(hunk[side]), 0);
  return `${plural(count('after'), 'line')} added, ${count('before')} removed`;
}

function readableDiff({ before, after, hunks }: PastEdit, most: number): string {
  const lines = unifiedDiff(before, after, hunks);
  const shown = lines.slice(0, most).map((line, index) => {
    // In a very long line, show the part that changes.
    const other = line.startsWith('-') ? lines[index + 1] : line.startsWith('+') ? lines[index - 1] : undefined;
    const same = line.length > SHOWN_WIDTH && other ? commonEdges(line.slice(1), other.slice(1)).prefix : 0;
    return ellipsize(same > 80 ? `${line[0]}…${line.slice(same - 60).toWellFormed()}` : line, SHOWN_WIDTH);
  });
  if (lines.length > most) shown.push(`… and ${plural(lines.length - most, 'more line')} of diff, not shown`);
  return revealInvisible(shown.join('\n') || 'Only the final newline changes.');
}
