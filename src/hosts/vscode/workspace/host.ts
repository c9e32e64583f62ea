import * as vscode from 'vscode';
import type { DiskHost } from '../../../workspace/disk/workspace';
import type { Location } from '../../../workspace/paths/volume';
import { hasUnsavedDocument, isOpenInTab } from './editors';
import { configuredEncoding, readSettings } from './settings';
import { locationOf } from './volumes';

/** Where the editor's files are, and how they are encoded. */
export const HOST: Required<DiskHost> = {
  folders: () => (vscode.workspace.workspaceFolders ?? []).map(({ uri, name }) => ({ ...locationOf(uri), name })),
  settings: readSettings,
  locate,
  isOpenInTab,
  hasBuffer: hasUnsavedDocument,
  encodingOf: ({ uri, editorLanguage }) => configuredEncoding(vscode.Uri.parse(uri), editorLanguage),
};

function locate(text: string): Location | undefined {
  try {
    const uri = vscode.Uri.parse(text, true);
    const isKnown =
      ['untitled', 'vscode-remote'].includes(uri.scheme) ||
      vscode.workspace.fs.isWritableFileSystem(uri.scheme) !== undefined;
    return isKnown ? locationOf(uri) : undefined;
  } catch {
    return undefined;
  }
}
