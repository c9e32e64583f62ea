// The URIs of the sides of a diff. Activation imports this, so it imports nothing but `vscode`.
import * as vscode from 'vscode';

export const DIFF_SCHEME = 'keyhole-edit';
/** In the workspace state: whether there are stored edits, whose files must be watched from the start. */
export const HAS_EDITS = 'keyhole.hasEdits';

/** A file just before or after one edit, or as it would be without all that is still to review. */
export type Side = { kind: 'before' | 'after'; editId: string } | { kind: 'baseline'; editId?: undefined };

/** The path ends in the file's name, which gives the document its language. */
export function sideUri(file: vscode.Uri, { kind, editId }: Side): vscode.Uri {
  const path = file.path.startsWith('/') ? file.path : `/${file.path}`;
  const query = editId ? `${kind} ${editId}` : kind;
  return vscode.Uri.from({ scheme: DIFF_SCHEME, path, query, fragment: file.toString() });
}

export function sideOf({ scheme, query }: vscode.Uri): Side | undefined {
  const [kind, editId] = query.split(' ');
  return scheme === DIFF_SCHEME ? ({ kind, editId } as Side) : undefined;
}

export function editedFileOf({ scheme, fragment }: vscode.Uri): string | undefined {
  return scheme === DIFF_SCHEME ? fragment : undefined;
}
