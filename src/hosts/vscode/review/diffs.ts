import * as vscode from 'vscode';
import { withoutAddedNewline } from '../../../history/file-history';
import { nameOf } from '../files';
import type { FileSystem, TextFiles } from '../stubs';
import { editedFileOf, sideOf, sideUri } from './address';
import { type AgentEdits, type EditedFile, isCreation, type Part } from './edits';
import { timeOf } from './wording';

const FORGOTTEN = 'Keyhole no longer holds this edit.';
const REVIEW_TITLE = "Agent's Edits";

/** The diff editors of one edit, one file and all files, and the old texts that they show. */
export class Diffs implements TextFiles, vscode.Disposable {
  /** The files that the review of all was last opened with. */
  private reviewed?: string;
  private isReopening = false;
  private readonly listener = vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(() => void this.updateReview()),
    vscode.window.tabGroups.onDidChangeTabGroups(() => void this.updateReview()),
  );

  constructor(
    private readonly edits: AgentEdits,
    fileSystem: FileSystem,
  ) {
    edits.onDidChange((files) => {
      for (const { uri } of files) fileSystem.refresh(sideUri(vscode.Uri.parse(uri), { kind: 'baseline' }));
      void this.updateReview();
    });
    void this.updateReview();
  }

  read(uri: vscode.Uri): Promise<string> {
    return Promise.resolve(this.textOf(uri) ?? FORGOTTEN);
  }

  /** All changes are reported, whoever watches. */
  watch(): vscode.Disposable {
    return vscode.Disposable.from();
  }

  /** One call, as it was made. */
  async showEdit(parts: Part[]): Promise<void> {
    const rows = parts.map(({ file, editId }) => {
      const uri = vscode.Uri.parse(file.uri);
      return [uri, sideUri(uri, { kind: 'before', editId }), sideUri(uri, { kind: 'after', editId })];
    });
    const [[uri, before, after]] = rows;
    const time = timeOf(parts[0].time);
    if (rows.length > 1) await vscode.commands.executeCommand('vscode.changes', `Agent's edit, ${time}`, rows);
    else await vscode.commands.executeCommand('vscode.diff', before, after, `${nameOf(uri)} (agent's edit, ${time})`);
  }

  /** The right side is the file itself, so it can be corrected there. */
  async showFile(file: EditedFile): Promise<void> {
    const uri = vscode.Uri.parse(file.uri);
    const baseline = sideUri(uri, { kind: 'baseline' });
    await vscode.commands.executeCommand('vscode.diff', baseline, uri, `${nameOf(uri)} (agent's edits)`);
  }

  async showAll(): Promise<void> {
    const files = this.edits.toReview;
    const rows = files.map((file) => {
      const uri = vscode.Uri.parse(file.uri);
      const isNew = file.pending.some(isCreation) && file.baseline.weave.text() === '';
      return [uri, isNew ? undefined : sideUri(uri, { kind: 'baseline' }), uri];
    });
    // A multi-file diff cannot be given other files, so a new one takes its place.
    this.isReopening = true;
    try {
      await vscode.window.tabGroups.close(
        reviewTabs().filter(({ isDirty }) => !isDirty),
        true,
      );
      this.reviewed = listOf(files);
      if (rows.length > 0) await vscode.commands.executeCommand('vscode.changes', REVIEW_TITLE, rows);
    } finally {
      this.isReopening = false;
    }
    await this.updateReview();
  }

  dispose(): void {
    this.listener.dispose();
  }

  private textOf(uri: vscode.Uri): string | undefined {
    const { kind, editId } = sideOf(uri) ?? {};
    const file = this.edits.fileAt(editedFileOf(uri) ?? '');
    if (kind === 'baseline') return file && withoutAddedNewline(file.baseline.weave.text(), file.baseline);
    const parts = this.edits.partsOf(editId);
    const part = parts.length === 1 ? parts[0] : parts.find((one) => one.file === file);
    return part?.file.history.text(kind === 'before' ? part.number - 1 : part.number);
  }

  /** While the review of all is in front, it lists exactly the files that are left. */
  private async updateReview(): Promise<void> {
    const { activeTab } = vscode.window.tabGroups.activeTabGroup;
    const isActive = activeTab !== undefined && reviewTabs().includes(activeTab);
    void vscode.commands.executeCommand('setContext', 'keyhole.isReviewActive', isActive);
    if (isActive && !activeTab.isDirty && !this.isReopening && this.reviewed !== listOf(this.edits.toReview))
      await this.showAll();
  }
}

/** The stable API does not say that a tab is a multi-file diff, so it is known by its label. */
function reviewTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ label, input }) => label.startsWith(REVIEW_TITLE) && !(input instanceof vscode.TabInputText));
}

function listOf(files: EditedFile[]): string {
  return files.map(({ uri }) => uri).join(' ');
}
