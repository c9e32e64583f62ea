import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import { KeyholeError } from '../../../base/errors';
import type { Services } from '../../../tools/tool';
import { nameAmong } from '../files';
import type { Tree, TreeNode } from '../tree';
import { FileNode } from './file-node';
import { CursorFollower } from './follower';
import type { LiveFile } from './live-file';
import { type Display, skeletonSettings } from './display';
import type { Pins } from './pins';
import { ShownFiles } from './shown-files';

/** A file that is read within this time appears without a flash of "Reading…". */
const GRACE_MS = 150;

/** The skeleton view. While it is hidden it watches no file, reads none and holds none. */
export class SkeletonView implements vscode.Disposable {
  private shown?: { files: ShownFiles; follower: CursorFollower };
  private filterText = '';
  private refreshesAsked = 0;
  private refreshesDrawn = 0;
  /** VS Code forgets a row's expansion when its file leaves the view. */
  private readonly expanded = new LRUCache<string, boolean>({ max: 5000 });
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly tree: Tree,
    private readonly services: Services,
    private readonly pins: Pins,
    private readonly log: vscode.LogOutputChannel,
  ) {
    const { view } = tree;
    this.listeners = vscode.Disposable.from(
      view.onDidChangeVisibility(({ visible }) => (visible ? this.wake() : this.sleep())),
      view.onDidExpandElement(({ element }) => this.expanded.set(element.id, true)),
      view.onDidCollapseElement(({ element }) => this.expanded.set(element.id, false)),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (change.affectsConfiguration('keyhole.skeleton')) this.redraw();
      }),
    );
    if (view.visible) this.wake();
  }

  get filter(): string {
    return this.filterText;
  }

  set filter(text: string) {
    if (text.trim() === this.filterText) return;
    this.filterText = text.trim();
    this.tree.view.description = this.filterText && `Filter: ${this.filterText}`;
    void vscode.commands.executeCommand('setContext', 'keyhole.isFiltered', this.filterText !== '');
    this.redraw();
  }

  async roots(): Promise<TreeNode[]> {
    const asked = this.refreshesAsked;
    const unread = this.shown?.files.all.filter(({ state }) => !state) ?? [];
    if (unread.length > 0) await Promise.race([Promise.all(unread.map((file) => file.firstReading)), sleep(GRACE_MS)]);
    this.refreshesDrawn = Math.max(this.refreshesDrawn, asked);
    this.shown?.follower.catchUp();
    return this.shown?.files.all.map((file) => this.nodeOf(file)) ?? [];
  }

  async show(): Promise<void> {
    if (!this.tree.view.visible) await vscode.commands.executeCommand('keyhole.skeleton.focus');
  }

  /** Reads every file again, for a parse that timed out or a file system that reports no changes. */
  async reload(): Promise<void> {
    this.sleep();
    if (this.tree.view.visible) this.wake();
    else await this.show();
  }

  /** Leaves the files open, since a list of file names alone says nothing. */
  async collapse(): Promise<void> {
    await this.show();
    const open = (await this.roots()).filter(({ id }) => this.expanded.get(id) !== false);
    await vscode.commands.executeCommand('workbench.actions.treeView.keyhole.skeleton.collapseAll');
    for (const node of open.reverse()) await this.tree.view.reveal(node, { expand: true, select: false });
  }

  dispose(): void {
    this.listeners.dispose();
    this.sleep();
  }

  private wake(): void {
    if (this.shown) return;
    const files = new ShownFiles(this.services, this.pins, {
      onList: () => this.redraw(),
      onRead: ({ state }, isDifferent) => {
        if (isDifferent) this.redraw();
        if (isDifferent && state instanceof KeyholeError && state.code === 'internal') this.log.error(state);
        follower.catchUp();
      },
    });
    const follower = new CursorFollower(this.tree.view, files, (file) =>
      this.refreshesDrawn === this.refreshesAsked ? this.nodeOf(file) : undefined,
    );
    this.shown = { files, follower };
    this.redraw();
  }

  private sleep(): void {
    this.shown?.follower.dispose();
    this.shown?.files.dispose();
    this.shown = undefined;
    // Makes VS Code drop the rows, and with them the files' text.
    this.redraw();
  }

  private redraw(): void {
    this.refreshesAsked++;
    this.tree.refresh();
  }

  private nodeOf(file: LiveFile): FileNode {
    const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    const { sortBy, signatures } = skeletonSettings();
    const display: Display = {
      order: sortBy,
      filter: this.filterText,
      fullSignatures: signatures === 'full',
      expansion: (id, startsExpanded) => ((this.expanded.get(id) ?? startsExpanded) ? Expanded : Collapsed),
    };
    const others = this.shown?.files.all.map(({ uri }) => uri) ?? [];
    return new FileNode(file, nameAmong(file.uri, others), this.pins.has(file.uri), display);
  }
}
