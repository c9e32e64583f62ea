import * as vscode from 'vscode';
import { plural } from '../../../text/strings';
import { isFolder, nameOf } from '../files';
import type { Command, Context } from './context';
import { Notice, showDone } from './feedback';
import { targetFile } from './targets';

export const pinFile: Command = (context, target, selection) => pin(context, targetFiles(target, selection));

export const unpinFile: Command = (context, target, selection) => unpin(context, targetFiles(target, selection));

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
