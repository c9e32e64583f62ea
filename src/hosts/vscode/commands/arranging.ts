import * as vscode from 'vscode';
import { plural } from '../../../text/strings';
import { debounced } from '../async';
import { nameOf } from '../files';
import type { Order } from '../skeleton/arrange';
import { changeSetting, skeletonSettings } from '../skeleton/display';
import type { Command } from './context';
import { showDone, Notice } from './feedback';
import { targetFile } from './targets';

const FILTER_PAUSE_MS = 150;
const ORDERS: { label: string; order: Order }[] = [
  { label: 'Position', order: 'position' },
  { label: 'Name', order: 'name' },
  { label: 'Size', order: 'size' },
];

export const pinFile: Command = async ({ pins }, target, selection) => {
  const uris = targetFiles(target, selection);
  const areFolders = await Promise.all(uris.map(isFolder));
  const files = uris.filter((_, index) => !areFolders[index]);
  if (files.length === 0) throw new Notice('Only files can be pinned.');
  await pins.add(files);
  showDone(`Pinned ${files.length === 1 ? nameOf(files[0]) : plural(files.length, 'file')} to Keyhole's Skeleton view`);
};

export const unpinFile: Command = async ({ pins }, target, selection) => {
  const uris = targetFiles(target, selection);
  if (!uris.some((uri) => pins.has(uri))) throw new Notice(`${nameOf(uris[0])} is not pinned.`);
  await pins.remove(uris);
};

/** Filters while the user types. Enter keeps the filter, and Escape brings back the one before. */
export const filterSkeleton: Command = async ({ skeleton }) => {
  await skeleton.show();
  let kept = skeleton.filter;
  const box = vscode.window.createInputBox();
  const preview = debounced(FILTER_PAUSE_MS, () => (skeleton.filter = box.value));
  box.title = 'Filter Skeleton';
  box.placeholder = 'Parts of a name, such as: cart add';
  box.value = kept;
  // Or a click on one of the matches would count as Escape.
  box.ignoreFocusOut = true;
  box.onDidChangeValue(() => preview.schedule());
  box.onDidAccept(() => {
    kept = box.value;
    box.hide();
  });
  box.onDidHide(() => {
    preview.dispose();
    skeleton.filter = kept;
    box.dispose();
  });
  box.show();
};

export const clearFilter: Command = ({ skeleton }) => {
  skeleton.filter = '';
};

export const sortSkeleton: Command = async () => {
  const { sortBy } = skeletonSettings();
  const items = ORDERS.map((item) => ({ ...item, description: item.order === sortBy ? 'current' : undefined }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: 'Sort the skeleton by' });
  if (picked) await changeSetting('sortBy', picked.order);
};

export const refreshSkeleton: Command = ({ skeleton }) => skeleton.reload();
export const collapseSkeleton: Command = ({ skeleton }) => skeleton.collapse();
export const followCursor: Command = () => changeSetting('followCursor', true);
export const stopFollowingCursor: Command = () => changeSetting('followCursor', false);

/** The Explorer passes its whole selection after the file that was clicked. */
function targetFiles(target: unknown, selection: unknown): vscode.Uri[] {
  return (Array.isArray(selection) && selection.length > 0 ? selection : [target]).map(targetFile);
}

function isFolder(uri: vscode.Uri): Thenable<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    ({ type }) => (type & vscode.FileType.Directory) !== 0,
    () => false,
  );
}
