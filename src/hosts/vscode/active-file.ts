import * as vscode from 'vscode';
import { editedFileOf } from './activity/diffs';
import { requestOf } from './replies/address';

/** For one of Keyhole's own documents, the file that it is about. */
export function fileBehind(uri: vscode.Uri): vscode.Uri {
  const path = requestOf(uri)?.input.path ?? editedFileOf(uri);
  return path ? vscode.Uri.parse(path) : uri;
}

/** The editor that the user works in. An output channel or a code block in chat takes the focus without becoming that. */
export function activeEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors, tabGroups } = vscode.window;
  const inActiveGroup = visibleTextEditors.filter(
    ({ viewColumn }) => viewColumn === tabGroups.activeTabGroup.viewColumn,
  );
  return [activeTextEditor, ...inActiveGroup].find((editor) => editor && isFile(editor.document.uri));
}

/** A binary file, or one over 50 MB, has a tab but no editor that extensions can see. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const uri = activeEditor()?.document.uri ?? (input instanceof vscode.TabInputText ? input.uri : undefined);
  return uri && isFile(uri) ? fileBehind(uri) : undefined;
}

/** Not so a notebook's cell, or a document that another extension makes up. */
function isFile(uri: vscode.Uri): boolean {
  const { scheme } = fileBehind(uri);
  return scheme === 'untitled' || vscode.workspace.fs.isWritableFileSystem(scheme) !== undefined;
}
