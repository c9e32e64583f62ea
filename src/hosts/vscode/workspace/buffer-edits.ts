import * as vscode from 'vscode';
import type { Change } from '../../../text/bytes';
import { resultSpans, type Splice } from '../../../text/splices';
import { commonEdges } from '../../../text/strings';
import { tabUris } from './editors';

/**
 * In the active editor, VS Code 1.114 narrows an edit that has no metadata in a worker, and then applies it without
 * checking the version. A key pressed meanwhile would put the edit in the wrong place.
 */
const KEEPS_VERSION_CHECK: vscode.WorkspaceEditEntryMetadata = { label: 'Keyhole', needsConfirmation: false };

/**
 * Applies splices as one undo step, if the document still holds `expected`. VS Code would apply them to any text, so
 * nothing may be awaited between the comparison and the call. It answers false itself if a keystroke is in flight.
 */
export async function applyToBuffer(
  document: vscode.TextDocument,
  expected: string,
  splices: readonly Splice[],
): Promise<boolean> {
  if (document.isClosed || document.getText() !== expected) return false;
  const edit = new vscode.WorkspaceEdit();
  for (const { start, end, text } of splices) {
    // Text that stays the same is left in place, and so is a cursor in it.
    const { prefix, suffix } = commonEdges(expected.slice(start, end), text);
    const range = new vscode.Range(document.positionAt(start + prefix), document.positionAt(end - suffix));
    edit.replace(document.uri, range, text.slice(prefix, text.length - suffix), KEEPS_VERSION_CHECK);
  }
  return vscode.workspace.applyEdit(edit);
}

/** Takes back a change that could not be saved. Tells whether the buffer is again as it was, and clean. */
export async function restoreBuffer(
  document: vscode.TextDocument,
  { before, splices }: Change,
  changed: string,
): Promise<boolean> {
  const inverse = resultSpans(splices).map((span, index) => ({
    ...span,
    text: before.text.slice(splices[index].start, splices[index].end),
  }));
  if (!(await applyToBuffer(document, changed, inverse)) || document.getText() !== before.text) return false;
  await discardDirtyMark(document, before.text);
  return !document.isDirty;
}

/** Only the active editor can be reverted, so the document is brought forward, without focus, for a moment. */
async function discardDirtyMark(document: vscode.TextDocument, text: string): Promise<void> {
  const previous = vscode.window.activeTextEditor;
  const hadTab = tabUris().some((uri) => uri.toString() === document.uri.toString());
  await vscode.window.showTextDocument(document, { preserveFocus: true, preview: false });
  if (vscode.window.activeTextEditor?.document === document && document.getText() === text) {
    await vscode.commands.executeCommand(
      hadTab ? 'workbench.action.files.revert' : 'workbench.action.revertAndCloseActiveEditor',
    );
  }
  if (previous && previous.document !== document) {
    await vscode.window.showTextDocument(previous.document, { viewColumn: previous.viewColumn, preserveFocus: true });
  }
}
