import * as vscode from 'vscode';
import { lineageOf } from '../../../outline/model';
import { debounced } from '../debounce';
import { isSameUri } from '../files';
import type { Row } from '../stubs';
import type { FileRow } from './file-row';
import type { LiveFile } from './live-file';
import { skeletonSettings } from './look';
import type { ShownFiles } from './shown-files';
import { findRow, SymbolRow } from './symbol-rows';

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
    private readonly view: vscode.TreeView<Row>,
    private readonly files: ShownFiles,
    /** Gives nothing while a refresh is under way. A reveal would wait for that, and reopen a view closed meanwhile. */
    private readonly rowOf: (file: LiveFile) => FileRow | undefined,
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
    const fileRow = file && this.rowOf(file);
    if (!editor || !fileRow || !symbols || !skeletonSettings().followCursor) return;
    this.hasMoved = false;

    const cursor = editor.selection.active;
    const [selected] = this.view.selection;
    // A click on a row under "Uses" put the cursor here, and the user is not done with that list.
    const isFromClick =
      selected instanceof SymbolRow &&
      isSameUri(selected.file.uri, fileRow.uri) &&
      selected.file.namePosition(selected.symbol).isEqual(cursor);
    const lineage = isFromClick ? [] : lineageOf(symbols.all, symbols.at(cursor));
    const row = lineage.length > 0 && findRow(fileRow.children(), lineage);
    // This fails if a refresh overtakes it, and is then tried again after that refresh.
    if (row) this.view.reveal(row, { select: true, focus: false }).then(undefined, () => (this.hasMoved = true));
  }
}
