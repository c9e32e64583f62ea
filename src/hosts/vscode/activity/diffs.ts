import * as vscode from 'vscode';
import type { EditHistory, RecentEdit } from './edit-history';

const SCHEME = 'keyhole-edit';
const FORGOTTEN = 'Keyhole no longer holds this edit.';

type Side = 'before' | 'after';

/** The path ends in the file's name, which gives the document its language. */
function sideUri({ id, file }: RecentEdit, side: Side): vscode.Uri {
  const path = `/${file.label.replace(/^(\w+:)?[/\\]+/, '')}`;
  return vscode.Uri.from({ scheme: SCHEME, path, query: `${side} ${id}`, fragment: file.uri });
}

export function editIdOf({ scheme, query }: vscode.Uri): string | undefined {
  return scheme === SCHEME ? query.split(' ')[1] : undefined;
}

export function editedFileOf({ scheme, fragment }: vscode.Uri): string | undefined {
  return scheme === SCHEME ? fragment : undefined;
}

export function provideDiffSides(history: EditHistory): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) =>
      history.find(editIdOf(uri))?.change[uri.query.startsWith('before') ? 'before' : 'after'].text ?? FORGOTTEN,
  });
}

export async function showDiff(edit: RecentEdit): Promise<void> {
  const title = `${edit.file.name} (agent's edit, ${edit.time.toLocaleTimeString(vscode.env.language)})`;
  await vscode.commands.executeCommand('vscode.diff', sideUri(edit, 'before'), sideUri(edit, 'after'), title);
}
