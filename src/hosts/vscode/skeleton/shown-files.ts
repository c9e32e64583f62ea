import * as vscode from 'vscode';
import type { Services } from '../../../tools/tool';
import { activeFile } from '../active-file';
import { debounced } from '../async';
import { isSameUri } from '../files';
import { tabUris } from '../workspace/editors';
import { LiveFile } from './live-file';
import type { Pins } from './pins';

/** Between two editors there is a moment with none. */
const SWITCH_PAUSE_MS = 50;
const ACCESS_SETTINGS = ['keyhole.exclude', 'keyhole.extraRoots', 'keyhole.maxReplyTokens', 'files.encoding'];

/** The active file and the pinned ones, kept up to date. It exists only while the view is visible. */
export class ShownFiles implements vscode.Disposable {
  all: LiveFile[] = [];
  private unpinned?: vscode.Uri;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly services: Services,
    private readonly pins: Pins,
    private readonly events: { onList(): void; onRead(file: LiveFile, isDifferent: boolean): void },
  ) {
    const update = debounced(SWITCH_PAUSE_MS, () => this.update() && events.onList());
    const reread = (): void => this.all.forEach((file) => file.invalidate());
    this.listeners = vscode.Disposable.from(
      update,
      vscode.window.onDidChangeActiveTextEditor(() => update.schedule()),
      vscode.window.tabGroups.onDidChangeTabs(() => update.schedule()),
      vscode.workspace.onDidChangeWorkspaceFolders(reread),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (ACCESS_SETTINGS.some((key) => change.affectsConfiguration(key))) reread();
      }),
      pins.onDidChange(() => {
        this.update();
        events.onList();
      }),
    );
    this.update();
  }

  find(uri: vscode.Uri): LiveFile | undefined {
    return this.all.find((file) => isSameUri(file.uri, uri));
  }

  dispose(): void {
    this.listeners.dispose();
    for (const file of this.all) file.dispose();
  }

  /** Says whether the list changed. */
  private update(): boolean {
    const active = activeFile();
    // A click in a pinned file makes it the active one. The file above it stays, or the rows would jump under the pointer.
    const stays = active && this.pins.has(active) && tabUris().some((uri) => isSameUri(uri, this.unpinned));
    const first = stays ? this.unpinned : active;
    this.unpinned = first && !this.pins.has(first) ? first : undefined;

    const before = this.all;
    this.all = [...(this.unpinned ? [this.unpinned] : []), ...this.pins.all].map(
      (uri) => this.find(uri) ?? new LiveFile(uri, this.services, (...reading) => this.events.onRead(...reading)),
    );
    for (const file of before) if (!this.all.includes(file)) file.dispose();
    return before.length !== this.all.length || before.some((file, index) => file !== this.all[index]);
  }
}
