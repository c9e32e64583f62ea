// What must be registered at activation. Each stub forwards to the app, and so loads it, only when it is used.
import * as vscode from 'vscode';

export const REPLY_SCHEME = 'keyhole';

/** A row of either view. It describes itself, so one provider serves both. */
export interface Row {
  /** The same from one refresh to the next, which keeps selection and expansion. */
  readonly id: string;
  readonly parent?: Row;
  item(): vscode.TreeItem;
  children?(): Row[] | Promise<Row[]>;
  /** Made only when the pointer rests on the row. */
  tooltip?(): vscode.MarkdownString;
}

export interface Tree extends vscode.Disposable {
  view: vscode.TreeView<Row>;
  refresh(): void;
}

/** VS Code asks for the roots only while the view is visible. */
export function lazyTree(id: string, roots: () => Promise<Row[]>): Tree {
  const changed = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<Row>(id, {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (row) => (row ? row.children?.() : roots()),
      getParent: (row) => row.parent,
      getTreeItem: (row) => Object.assign(row.item(), { id: row.id }),
      resolveTreeItem: (item, row) => Object.assign(item, { tooltip: row.tooltip?.() }),
    },
  });
  return { view, refresh: () => changed.fire(), dispose: () => void vscode.Disposable.from(view, changed).dispose() };
}

export interface TextFiles {
  read(uri: vscode.Uri): Promise<string>;
  watch(uri: vscode.Uri): vscode.Disposable;
}

export interface FileSystem extends vscode.Disposable {
  refresh(uri: vscode.Uri): void;
}

/** Read-only files that are made when they are read. A content provider would not do, since chat attaches only files. */
export function lazyFileSystem(scheme: string, files: () => Promise<TextFiles>): FileSystem {
  const changed = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  const refuse = (uri: vscode.Uri): never => {
    throw vscode.FileSystemError.NoPermissions(uri);
  };
  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: changed.event,
    // Always new, so that no editor keeps an old text.
    stat: () => ({ type: vscode.FileType.File, ctime: 0, mtime: Date.now(), size: 0 }),
    // The byte order mark overrules `files.encoding`.
    readFile: async (uri) => Buffer.from(`\ufeff${await (await files()).read(uri)}`),
    watch(uri) {
      const watching = files().then((loaded) => loaded.watch(uri));
      return { dispose: () => void watching.then((watcher) => void watcher.dispose()) };
    },
    readDirectory: () => [],
    createDirectory: refuse,
    writeFile: refuse,
    delete: refuse,
    rename: refuse,
  };
  const options = { isReadonly: true, isCaseSensitive: true };
  const registration = vscode.workspace.registerFileSystemProvider(scheme, provider, options);
  return {
    refresh: (uri) => changed.fire([{ type: vscode.FileChangeType.Changed, uri }]),
    dispose: () => void vscode.Disposable.from(registration, changed).dispose(),
  };
}
