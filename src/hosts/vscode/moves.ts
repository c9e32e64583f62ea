import * as vscode from 'vscode';
import { isWithin } from './files';

/** Gives where a file or folder is after a move: the very same object if the move did not touch it. */
export type Move = (uri: vscode.Uri) => vscode.Uri;

/** Reports renames made in VS Code, and an untitled file that is saved under a name. */
export function onDidMoveFiles(listener: (move: Move) => void): vscode.Disposable {
  const { workspace } = vscode;
  // No event tells of a Save As. VS Code copies the text into the new file's document, saves that, and closes the old.
  const copies = new WeakMap<vscode.TextDocument, vscode.TextDocument>();
  const untitledDocuments = (): vscode.TextDocument[] => workspace.textDocuments.filter(({ isUntitled }) => isUntitled);
  const noteCopy = (document: vscode.TextDocument): void => {
    if (document.isUntitled) return;
    for (const untitled of untitledDocuments()) if (hasSameLines(untitled, document)) copies.set(untitled, document);
  };
  return vscode.Disposable.from(
    workspace.onDidRenameFiles(({ files }) => listener(moveOf(files))),
    workspace.onDidChangeTextDocument(({ document }) => noteCopy(document)),
    workspace.onDidSaveTextDocument((document) => {
      noteCopy(document);
      const source = untitledDocuments().find((untitled) => copies.get(untitled) === document);
      if (source) listener(moveOf([{ oldUri: source.uri, newUri: document.uri }]));
    }),
  );
}

/** A rename may be of the file, or of a folder above it. */
function moveOf(renames: vscode.FileRenameEvent['files']): Move {
  return (uri) => {
    const rename = renames.find(({ oldUri }) => isWithin(uri, oldUri));
    return rename?.newUri.with({ path: rename.newUri.path + uri.path.slice(rename.oldUri.path.length) }) ?? uri;
  };
}

/** Line endings aside. It runs on every keystroke, and nearly always stops at the counts or the first line. */
function hasSameLines(a: vscode.TextDocument, b: vscode.TextDocument): boolean {
  if (a.lineCount !== b.lineCount) return false;
  for (let line = 0; line < a.lineCount; line++) if (a.lineAt(line).text !== b.lineAt(line).text) return false;
  return true;
}
