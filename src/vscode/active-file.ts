import * as vscode from 'vscode';
import { editedFileOf } from './activity/diffs';
import { requestOf } from './replies/address';

/** For one of Keyhole's own documents, the file that it is about. */
export function fileBehind(uri: vscode.Uri): vscode.Uri {
  const path = requestOf(uri)?.input.path ?? editedFileOf(uri);
  return path ? vscode.Uri.parse(path) : uri;
}

/** The editor that the user works in. An output channel takes the focus without becoming that. */
export function activeEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors, tabGroups } = vscode.window;
  if (activeTextEditor?.document.uri.scheme !== 'output') return activeTextEditor;
  return visibleTextEditors.find(({ viewColumn }) => viewColumn === tabGroups.activeTabGroup.viewColumn);
}

export function activeFile(): vscode.Uri | undefined {
  const editor = activeEditor();
  return editor && fileBehind(editor.document.uri);
}
