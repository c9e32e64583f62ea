import * as vscode from 'vscode';
import { isSameUri, isWithin, nameOf, parentOf } from './files';

/** How long typing must pause before a view reads the file again. */
export const TYPING_PAUSE_MS = 300;

const READ_SETTINGS = ['keyhole.exclude', 'keyhole.extraRoots', 'keyhole.maxReplyTokens', 'files.encoding'];
const LIST_SETTINGS = ['keyhole.exclude', 'keyhole.extraRoots', 'files.exclude', 'search.exclude'];
const IGNORE_FILES = ['.gitignore', '.ignore'];

/** Reports whatever may change what Keyhole reads from a file: typing, other programs, its language, the settings. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  const { workspace } = vscode;
  const check = (document: { uri: vscode.Uri }): void => {
    if (isSameUri(document.uri, uri)) onChange();
  };
  return vscode.Disposable.from(
    workspace.onDidChangeTextDocument(({ document }) => check(document)),
    workspace.onDidOpenTextDocument(check),
    workspace.onDidCloseTextDocument(check),
    workspace.onDidChangeNotebookDocument(({ notebook }) => check(notebook)),
    workspace.onDidCloseNotebookDocument(check),
    watchSettings(READ_SETTINGS, onChange),
    watchFolders(foldersAbove(uri), (changed, isContent) => {
      if (isContent ? isSameUri(changed, uri) : isWithin(uri, changed)) onChange();
    }),
  );
}

/** Reports whatever may change which entries Keyhole lists in a folder. */
export function watchFolder(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  return vscode.Disposable.from(
    watchSettings(LIST_SETTINGS, onChange),
    watchFolders([uri, ...foldersAbove(uri)], (changed, isContent) => {
      const isEntry = isSameUri(parentOf(changed), uri);
      if (IGNORE_FILES.includes(nameOf(changed)) || (!isContent && (isEntry || isWithin(uri, changed)))) onChange();
    }),
  );
}

function watchSettings(keys: string[], onChange: () => void): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeWorkspaceFolders(onChange),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (keys.some((key) => change.affectsConfiguration(key))) onChange();
    }),
  );
}

/** All of them are watched, since `rm -r src` is reported as one deletion of `src`, and none of the files in it. */
function foldersAbove(uri: vscode.Uri): vscode.Uri[] {
  if (uri.scheme === 'untitled') return [];
  const top = vscode.workspace.getWorkspaceFolder(uri)?.uri;
  const folders: vscode.Uri[] = [];
  for (let last = uri; !isSameUri(last, top) && !isSameUri(last, parentOf(last)); last = parentOf(last))
    folders.push(parentOf(last));
  return folders;
}

/** One for each folder, however many files need it: VS Code matches every event against every watcher. */
const watchers = new Map<string, { watcher: vscode.FileSystemWatcher; users: number }>();

/** Reports the entries of `folders` that come or go, and those whose content changes. */
function watchFolders(
  folders: vscode.Uri[],
  listener: (changed: vscode.Uri, isContent: boolean) => void,
): vscode.Disposable {
  const { workspace } = vscode;
  const stored = folders.filter(({ scheme }) => workspace.fs.isWritableFileSystem(scheme) !== undefined);
  const listeners = stored.flatMap((folder) => {
    const key = folder.toString();
    const shared = watchers.get(key) ?? {
      watcher: workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*')),
      users: 0,
    };
    watchers.set(key, shared);
    shared.users++;
    return [
      shared.watcher.onDidChange((changed) => listener(changed, true)),
      shared.watcher.onDidCreate((changed) => listener(changed, false)),
      shared.watcher.onDidDelete((changed) => listener(changed, false)),
      new vscode.Disposable(() => {
        if (--shared.users > 0) return;
        shared.watcher.dispose();
        watchers.delete(key);
      }),
    ];
  });
  return vscode.Disposable.from(...listeners);
}
