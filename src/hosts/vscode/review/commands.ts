import * as vscode from 'vscode';
import { groupBy } from '../../../base/collections';
import { KeyholeError } from '../../../base/errors';
import { KeyedQueue } from '../../../base/queue';
import { plural } from '../../../text/strings';
import { Conflict, type OnConflict, revertEdits } from '../../../tools/edit/revert';
import { startCall } from '../../../tools/run';
import type { Services } from '../../../tools/tool';
import { activeFile, fileBehind } from '../active-file';
import { Notice, runWithProgress, showDone } from '../commands/feedback';
import { nameOf } from '../files';
import { breakLinks, forPeople } from '../wording';
import { sideOf } from './address';
import type { Diffs } from './diffs';
import { type AgentEdits, type EditedFile, type Part, type State, stateOf } from './edits';
import { FileNode } from './nodes';
import { pickEdit, pickFile } from './pickers';
import type { Tracker } from './tracker';

const NOTHING_LEFT = 'Keyhole has no edits that are still to review.';

/** Reviewing, keeping and reverting: one edit, one file, or all. A target is a row, a code lens's, a URI, or nothing. */
export class ReviewCommands {
  private readonly reverts = new KeyedQueue();

  constructor(
    private readonly edits: AgentEdits,
    private readonly diffs: Diffs,
    private readonly tracker: Tracker,
    private readonly services: Services,
  ) {}

  get byId(): Record<string, (target?: unknown) => Promise<void>> {
    const { edits, diffs } = this;
    return {
      reviewRecentEdits: async (target) =>
        diffs.showEdit(await this.editOf(target, 'review', ['pending', 'kept', 'reverted'])),
      keepEdit: async (target) => this.keep(await this.editOf(target, 'keep', ['pending'])),
      revertEdit: async (target) => this.revert(await this.editOf(target, 'revert', ['pending', 'kept'])),
      reviewFile: async (target) => diffs.showFile(await this.fileOf(target, 'review')),
      keepFile: async (target) => this.keep((await this.fileOf(target, 'keep')).pending),
      revertFile: async (target) => this.revert((await this.fileOf(target, 'revert')).pending),
      reviewAll: async () => {
        await this.allPending();
        if (edits.dropped > 0)
          void vscode.window.showWarningMessage(
            `This leaves out ${plural(edits.dropped, 'edit')} too old or too large to hold.`,
          );
        await diffs.showAll();
      },
      keepAll: async () => {
        await this.tracker.update();
        this.keep(edits.files.flatMap(({ parts }) => parts.filter((part) => stateOf(part) === 'pending')));
      },
      revertAll: () => this.revertAll(),
    };
  }

  private keep(parts: Part[]): void {
    const pending = parts.filter((part) => stateOf(part) === 'pending');
    this.edits.keep(pending);
    showDone(pending.length > 0 ? `Kept ${describe(pending)}` : NOTHING_LEFT);
  }

  private async revertAll(): Promise<void> {
    const parts = await this.allPending();
    const detail = 'Your own changes stay. So do the edits that you have kept.';
    if (await vscode.window.showWarningMessage(`Revert ${describe(parts)}?`, { modal: true, detail }, 'Revert'))
      await this.revert(parts);
  }

  /** One at a time, so that the second click of a double click finds its edit reverted. */
  private revert(parts: Part[], onConflict: OnConflict = 'refuse'): Promise<void> {
    return this.reverts.run('', () => this.revertNow(parts, onConflict));
  }

  private async revertNow(given: Part[], onConflict: OnConflict): Promise<void> {
    const parts = given.filter((part) => stateOf(part) !== 'reverted');
    if (parts.length === 0) return showDone(`Already reverted: ${describe(given)}`);
    const byFile = [...groupBy(parts, ({ file }) => file)];
    const requests = byFile.map(([{ uri, history }, own]) => ({
      path: uri,
      history,
      numbers: own.map(({ number }) => number),
    }));
    try {
      const results = await this.tracker.whileWriting(() =>
        runWithProgress(`Reverting ${describe(parts)}`, (signal) =>
          revertEdits(startCall(this.services, { signal }), requests, onConflict),
        ),
      );
      const left = parts.filter((part) => stateOf(part) !== 'reverted');
      const done = parts.filter((part) => !left.includes(part));
      const unsaved = results.some(({ saved }) => !saved) ? ', with unsaved changes left' : '';
      const altered = byFile.filter((_, index) => !results[index].isExact).map(([file]) => fileName(file));
      if (done.length > 0) showDone(`Reverted ${describe(done)}${unsaved}`);
      if (altered.length > 0) warn(`Saving changed ${altered.join(', ')} again, so the old text is not fully back.`);
      if (left.length > 0) warn(`Left as it is: ${describe(left)}, whose lines have changed since.`);
    } catch (error) {
      if (!(error instanceof KeyholeError) || error.code === 'cancelled') throw error;
      const subject = `${describe(parts).replace(/^t/, 'T')} ${isOneEdit(parts) ? 'was' : 'were'} not reverted`;
      if (!(error instanceof Conflict)) throw new KeyholeError(error.code, `${subject}: ${error.reason}`, error.advice);
      void this.offerWaysOut(parts, `${subject}. ${error.reason}`);
    } finally {
      this.edits.changed(byFile.map(([file]) => file));
      void this.tracker.update(byFile.map(([file]) => file));
    }
  }

  private async offerWaysOut(parts: Part[], refusal: string): Promise<void> {
    const ways = ['Revert Anyway', ...(parts.length > 1 ? ['Revert the Rest'] : []), 'Show Diff'];
    const message = `${refusal} Reverting anyway drops the later changes to those lines too.`;
    const way = await vscode.window.showWarningMessage(breakLinks(message), ...ways);
    try {
      if (way === 'Show Diff') await (isOneEdit(parts) ? this.diffs.showEdit(parts) : this.diffs.showAll());
      else if (way) await this.revert(parts, way === 'Revert Anyway' ? 'force' : 'skip');
    } catch (error) {
      warn(forPeople(error));
    }
  }

  private async allPending(): Promise<Part[]> {
    await this.tracker.update();
    const parts = this.edits.toReview.flatMap(({ pending }) => pending);
    if (parts.length === 0) throw new Notice(NOTHING_LEFT);
    return parts;
  }

  /** The edit that the target names, or else one that the user picks: given a file, from among its edits. */
  private async editOf(target: unknown, verb: string, states: State[]): Promise<Part[]> {
    const uri = target instanceof vscode.Uri ? target : undefined;
    const editId = uri && sideOf(uri)?.editId;
    const named = editId ? this.edits.partsOf(editId) : (target as { parts?: Part[] } | undefined)?.parts;
    if (named?.length === 0) throw new Notice('Keyhole no longer holds this edit.');
    if (named) return named;

    await this.tracker.update();
    const file = uri && this.edits.fileAt(fileBehind(uri).toString());
    const isOffered = (part: Part): boolean => states.includes(stateOf(part)) && (!uri || part.file === file);
    const offered = this.edits.all.filter((parts) => parts.some(isOffered));
    if (offered.length === 0)
      throw new Notice(`There is no edit by Keyhole to ${verb} in this ${uri ? 'file' : 'workspace'}.`);
    return pickEdit(offered, verb);
  }

  /** With no target it asks, and offers the active file first: a row's button can lose its row in a redraw. */
  private async fileOf(target: unknown, verb: string): Promise<EditedFile> {
    await this.tracker.update();
    if (target instanceof FileNode || target instanceof vscode.Uri) {
      const file = target instanceof FileNode ? target.file : this.edits.fileAt(fileBehind(target).toString());
      if (!file?.pending.length) throw new Notice('This file has no edits by Keyhole that are still to review.');
      return file;
    }
    const active = this.edits.fileAt(activeFile()?.toString() ?? '');
    const files = this.edits.toReview.sort((a, b) => Number(b === active) - Number(a === active));
    if (files.length === 0) throw new Notice(NOTHING_LEFT);
    return pickFile(files, verb);
  }
}

function isOneEdit(parts: Part[]): boolean {
  return parts.every(({ editId }) => editId === parts[0].editId);
}

/** "the edit of cart.ts", or "3 edits of 2 files" */
function describe(parts: Part[]): string {
  const count = new Set(parts.map(({ editId }) => editId)).size;
  const files = [...new Set(parts.map(({ file }) => file))];
  const place = files.length === 1 ? fileName(files[0]) : plural(files.length, 'file');
  return `${count === 1 ? 'the edit' : plural(count, 'edit')} of ${place}`;
}

function fileName({ uri }: EditedFile): string {
  return nameOf(vscode.Uri.parse(uri));
}

function warn(message: string): void {
  void vscode.window.showWarningMessage(breakLinks(message));
}
