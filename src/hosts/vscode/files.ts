import { posix } from 'node:path';
import * as vscode from 'vscode';
import type { LineRange } from '../../text/ranges';

export const TYPING_PAUSE_MS = 300;

export function nameOf(uri: vscode.Uri): string {
  return posix.basename(uri.path);
}

/** The file's name, after as many folders as it takes to tell it from `others`. */
export function nameAmong(uri: vscode.Uri, others: vscode.Uri[]): string {
  const tail = ({ path }: vscode.Uri, length: number): string => path.split('/').slice(-length).join('/');
  const rivals = others.filter(({ path }) => path !== uri.path);
  let length = 1;
  while (rivals.some((rival) => tail(rival, length) === tail(uri, length))) length++;
  return tail(uri, length);
}

export function isSameUri(a: vscode.Uri | undefined, b: vscode.Uri | undefined): boolean {
  return a?.toString() === b?.toString();
}

/** Reports typing, saving, a change of language, and changes by other programs. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  const { workspace } = vscode;
  const check = (changed: vscode.Uri): void => {
    if (isSameUri(changed, uri)) onChange();
  };
  const listeners = [
    workspace.onDidChangeTextDocument(({ document }) => check(document.uri)),
    workspace.onDidOpenTextDocument((document) => check(document.uri)),
    workspace.onDidCloseTextDocument((document) => check(document.uri)),
  ];
  if (workspace.fs.isWritableFileSystem(uri.scheme) !== undefined) {
    // The file's own name might read as a glob.
    const watcher = workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*'));
    listeners.push(watcher, watcher.onDidChange(check), watcher.onDidCreate(check), watcher.onDidDelete(check));
  }
  return vscode.Disposable.from(...listeners);
}

export function toRange({ from, to }: LineRange): vscode.Range {
  return new vscode.Range(from - 1, 0, to - 1, 2 ** 30);
}

/** Shows a file in the group where it already has a tab, if it has one. */
export function showFile(uri: vscode.Uri, options?: vscode.TextDocumentShowOptions): Thenable<vscode.TextEditor> {
  const { all, activeTabGroup } = vscode.window.tabGroups;
  const group = [activeTabGroup, ...all].find(({ tabs }) =>
    tabs.some(({ input }) => input instanceof vscode.TabInputText && isSameUri(input.uri, uri)),
  );
  return vscode.window.showTextDocument(uri, { viewColumn: group?.viewColumn ?? vscode.ViewColumn.One, ...options });
}

/** Opens a file and selects lines, with the cursor at their start. */
export async function showLines(uri: vscode.Uri, ranges: LineRange[]): Promise<void> {
  const editor = await showFile(uri);
  const selected = ranges.map((range) => editor.document.validateRange(toRange(range)));
  if (selected.length === 0) return;
  editor.selections = selected.map(({ start, end }) => new vscode.Selection(end, start));
  editor.revealRange(selected[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
}

/** A row's click. VS Code gives this command the habits of its own trees: preview, Alt for the side, and so on. */
export function openCommand(uri: vscode.Uri, position?: vscode.Position): vscode.Command {
  const options = position && { selection: new vscode.Range(position, position) };
  return { command: 'vscode.open', title: 'Open', arguments: options ? [uri, options] : [uri] };
}
