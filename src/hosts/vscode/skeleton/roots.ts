import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { activeFile } from '../active-file';
import { debounced } from '../async';
import { isSameUri, nameAmong } from '../files';
import { lineageOfNode, type TreeNode } from '../tree';
import { tabUris } from '../workspace/editors';
import { FileNode } from './file-node';
import { FolderNode } from './folder-node';
import type { LiveNode, NodeHost } from './live-node';
import type { Pins } from './pins';

/** Between two editors there is a moment with none. */
const SWITCH_PAUSE_MS = 50;
/** A file that is read within this time appears without a flash of "Reading…". */
const GRACE_MS = 150;

/** The top level of the view: the active file, then the pinned files and folders. It exists while the view is visible. */
export class Roots implements vscode.Disposable {
  all: LiveNode[] = [];
  /** The node that stands for the active file. It lies in a folder if the user opened the file from there. */
  active?: FileNode;
  /** Resolves when the latest roots have been read, or have had their time. */
  ready: Promise<unknown> = Promise.resolve();
  private first?: vscode.Uri;
  private clicked?: FileNode;
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly host: NodeHost,
    private readonly pins: Pins,
    onDidSelect: vscode.Event<vscode.TreeViewSelectionChangeEvent<TreeNode>>,
    onUpdate: (isDifferent: boolean) => void,
  ) {
    const update = debounced(SWITCH_PAUSE_MS, () => onUpdate(this.update()));
    this.listeners = vscode.Disposable.from(
      update,
      vscode.window.onDidChangeActiveTextEditor(() => update.schedule()),
      vscode.window.tabGroups.onDidChangeTabs(() => update.schedule()),
      vscode.window.tabGroups.onDidChangeTabGroups(() => update.schedule()),
      // A preview opens its file's document after its tab.
      vscode.workspace.onDidOpenTextDocument(() => update.schedule()),
      onDidSelect(({ selection: [node] }) => {
        this.clicked = lineageOfNode(node).find((holder) => holder instanceof FileNode);
        update.schedule();
      }),
      pins.onDidChange(() => {
        this.update();
        onUpdate(true);
      }),
    );
    this.update();
  }

  dispose(): void {
    this.listeners.dispose();
    for (const node of this.all) node.dispose();
  }

  /** Says whether the list changed. */
  private update(): boolean {
    const uri = activeFile();
    // A click in the view makes its file the active one. Nothing moves then, or the rows would jump under the pointer.
    const inPlace = [this.clicked, this.active].find((node) => node && isSameUri(node.uri, uri) && this.keeps(node));
    if (uri && !inPlace) this.first = uri;
    // A tab that is no file, such as Settings, leaves the last file in the view.
    if (!uri && !tabUris().some((open) => isSameUri(open, this.first))) this.first = undefined;

    const before = this.all;
    const pinned = this.pins.of('file').filter((pin) => !isSameUri(pin, this.first));
    const files = this.first ? [this.first, ...pinned] : pinned;
    const folders = this.pins.of('folder');
    const nodeOf = (place: vscode.Uri, Kind: typeof FileNode | typeof FolderNode, others: vscode.Uri[]): LiveNode => {
      const id = `${Kind === FileNode ? 'file' : 'folder'} ${place.toString()}`;
      const node = before.find((known) => known.id === id) ?? new Kind(id, place, '', this.host);
      node.label = nameAmong(place, others);
      return node;
    };
    this.all = [
      ...files.map((file) => nodeOf(file, FileNode, files)),
      ...folders.map((folder) => nodeOf(folder, FolderNode, folders)),
    ];
    for (const node of before) if (!this.all.includes(node)) node.dispose();

    const active = inPlace ?? (uri && (this.all[0] as FileNode));
    if (active && active !== this.active) this.clicked = undefined;
    if (active) this.active = active;
    if (before.length === this.all.length && before.every((node, index) => node === this.all[index])) return false;
    this.ready = Promise.race([Promise.all(this.all.map((node) => node.start())), sleep(GRACE_MS)]);
    return true;
  }

  /** Whether the node will still be in the view. */
  private keeps(node: LiveNode): boolean {
    const root = lineageOfNode(node).at(-1) as LiveNode;
    return !node.isDisposed && (isSameUri(root.uri, this.first) || this.pins.has(root.uri));
  }
}
