import * as vscode from 'vscode';
import { lineageOf } from '../../../outline/model';
import { debounced } from '../async';
import { isSameUri } from '../files';
import type { TreeNode } from '../tree';
import type { FileNode } from './file-node';
import type { LiveFile } from './live-file';
import { skeletonSettings } from './display';
import type { ShownFiles } from './shown-files';
import { findNode, SymbolNode } from './symbol-nodes';

const CURSOR_PAUSE_MS = 120;

/** Selects the row of the symbol at the cursor, and leaves the focus where it is. */
export class CursorFollower implements vscode.Disposable {
  private hasMoved = true;
  private readonly pause = debounced(CURSOR_PAUSE_MS, () => this.follow());
  private readonly listeners = vscode.Disposable.from(
    this.pause,
    vscode.window.onDidChangeActiveTextEditor(() => this.moved()),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
      if (textEditor === vscode.window.activeTextEditor) this.moved();
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration('keyhole.skeleton.followCursor')) this.moved();
    }),
  );

  constructor(
    private readonly view: vscode.TreeView<TreeNode>,
    private readonly files: ShownFiles,
    /** Gives nothing while a refresh is under way. A reveal would wait for that, and reopen a view closed meanwhile. */
    private readonly nodeOf: (file: LiveFile) => FileNode | undefined,
  ) {}

  /** Follows a move that came while the symbols or the rows were out of date. */
  catchUp(): void {
    if (this.hasMoved) this.pause.schedule();
  }

  dispose(): void {
    this.listeners.dispose();
  }

  private moved(): void {
    this.hasMoved = true;
    this.pause.schedule();
  }

  private follow(): void {
    const editor = vscode.window.activeTextEditor;
    const file = editor && this.files.find(editor.document.uri);
    const symbols = file?.currentSymbols;
    const fileNode = file && this.nodeOf(file);
    if (!editor || !fileNode || !symbols || !skeletonSettings().followCursor) return;
    this.hasMoved = false;

    const cursor = editor.selection.active;
    const [selected] = this.view.selection;
    // A click on a row under "Uses" put the cursor here, and the user is not done with that list.
    const isFromClick =
      selected instanceof SymbolNode &&
      isSameUri(selected.file.uri, fileNode.uri) &&
      selected.file.namePosition(selected.symbol).isEqual(cursor);
    const lineage = isFromClick ? [] : lineageOf(symbols.all, symbols.at(cursor));
    const node = lineage.length > 0 && findNode(fileNode.children(), lineage);
    // This fails if a refresh overtakes it, and is then tried again after that refresh.
    if (node) this.view.reveal(node, { select: true, focus: false }).then(undefined, () => (this.hasMoved = true));
  }
}
