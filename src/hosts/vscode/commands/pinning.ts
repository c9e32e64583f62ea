import * as vscode from 'vscode';
import { cancelled } from '../../../base/errors';
import { plural } from '../../../text/strings';
import { isFolder, nameAmong, nameOf } from '../files';
import { FolderNode } from '../skeleton/folder-node';
import type { Command, Context } from './context';
import { Notice, showDone } from './feedback';
import { targetFile } from './targets';

export const pinFile: Command = (context, target, selection) => pin(context, targetFiles(target, selection));

export const unpinFile: Command = (context, target, selection) => unpin(context, targetFiles(target, selection));

export const pinFolder: Command = async (context, target, selection) => {
  const folders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri);
  const uris = namesFolder(target)
    ? targetFiles(target, selection)
    : [await pickFolder(folders, 'Pick the folder to pin', 'Open a folder first.')];
  await pin(context, uris);
  await context.skeleton.reveal(uris[0]);
};

export const unpinFolder: Command = async (context, target, selection) => {
  const uris = namesFolder(target)
    ? targetFiles(target, selection)
    : [await pickFolder(context.pins.of('folder'), 'Pick the folder to unpin', 'No folder is pinned.')];
  await unpin(context, uris);
};

async function pin({ pins }: Context, uris: vscode.Uri[]): Promise<void> {
  const areFolders = await Promise.all(uris.map(isFolder));
  await pins.add({
    file: uris.filter((_, index) => !areFolders[index]),
    folder: uris.filter((_, index) => areFolders[index]),
  });
  showDone(`Pinned ${uris.length === 1 ? nameOf(uris[0]) : plural(uris.length, 'item')} to Keyhole's Skeleton view`);
}

async function unpin({ pins }: Context, uris: vscode.Uri[]): Promise<void> {
  if (!uris.some((uri) => pins.has(uri))) throw new Notice(`${nameOf(uris[0])} is not pinned.`);
  await pins.remove(uris);
}

/** The Explorer passes its whole selection after the file that was clicked. */
function targetFiles(target: unknown, selection: unknown): vscode.Uri[] {
  const isFromExplorer = target instanceof vscode.Uri && Array.isArray(selection) && selection.length > 0;
  return (isFromExplorer ? selection : [target]).map(targetFile);
}

/** The view's title menu passes whichever row has the focus. */
function namesFolder(target: unknown): boolean {
  return target instanceof vscode.Uri || target instanceof FolderNode;
}

async function pickFolder(folders: vscode.Uri[], placeHolder: string, ifNone: string): Promise<vscode.Uri> {
  if (folders.length === 0) throw new Notice(ifNone);
  const items = folders.map((uri) => ({ label: nameAmong(uri, folders), uri }));
  const picked = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { placeHolder });
  if (!picked) throw cancelled();
  return picked.uri;
}
