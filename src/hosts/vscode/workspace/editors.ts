import * as vscode from 'vscode';
import { type Location, realLocation, relativePath } from '../../../workspace/paths/volume';
import { locationOf } from './volumes';

function isSame(a: Location, b: Location): boolean {
  return relativePath(a, b) === '';
}

async function pointsTo(uri: vscode.Uri, real: Location): Promise<boolean> {
  const location = locationOf(uri);
  return location.volume === real.volume && (isSame(location, real) || isSame(await realLocation(location), real));
}

/** The documents of a file, under whatever name or link they were opened. Those with unsaved changes come first. */
export async function documentsOf(
  real: Location,
  among = vscode.workspace.textDocuments,
): Promise<vscode.TextDocument[]> {
  const documents = among.filter(({ isClosed, uri }) => !isClosed && uri.scheme !== 'vscode-notebook-cell');
  const matches = await Promise.all(documents.map(({ uri }) => pointsTo(uri, real)));
  return documents.filter((_, index) => matches[index]).sort((a, b) => Number(isUnsaved(b)) - Number(isUnsaved(a)));
}

/** Cheaper than `documentsOf`, which resolves the links of every open document. */
export async function unsavedDocumentOf(real: Location): Promise<vscode.TextDocument | undefined> {
  return (await documentsOf(real, vscode.workspace.textDocuments.filter(isUnsaved))).find(isUnsaved);
}

export function isUnsaved(document: vscode.TextDocument): boolean {
  return document.isDirty || document.isUntitled;
}

export function hasUnsavedDocument(location: Location): boolean {
  return vscode.workspace.textDocuments.some(
    (document) => isUnsaved(document) && isSame(locationOf(document.uri), location),
  );
}

export function tabUris(): vscode.Uri[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .flatMap(({ input }) => {
      const { uri, original, modified } = (input ?? {}) as Record<string, unknown>;
      return [uri, original, modified].filter((candidate) => candidate instanceof vscode.Uri);
    });
}

/** A document alone is not enough: any extension can open one without the user's seeing it. */
export async function isOpenInTab(real: Location): Promise<boolean> {
  return (await Promise.all(tabUris().map((uri) => pointsTo(uri, real)))).includes(true);
}
