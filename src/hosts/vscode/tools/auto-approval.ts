import picomatch from 'picomatch';
import * as vscode from 'vscode';
import type { Settings } from '../../../workspace/settings';
import type { FileRef } from '../../../workspace/workspace';

export function needsConfirmation(file: FileRef, { edits }: Settings): boolean {
  return edits !== 'auto' || !file.insideWorkspace || ![file.uri, file.key].every(isAutoApproved);
}

/** As in Copilot's own edit tools, the last glob that matches decides. */
function isAutoApproved(location: string): boolean {
  const uri = vscode.Uri.parse(location);
  const rules =
    vscode.workspace.getConfiguration('chat.tools.edits', uri).get<Record<string, unknown>>('autoApprove') ?? {};
  const paths = [uri.path, vscode.workspace.asRelativePath(uri, false)];
  const decisive = Object.entries(rules).findLast(
    ([glob]) => glob !== '' && paths.some((path) => picomatch.isMatch(path, glob, { dot: true, nocase: true })),
  );
  return decisive?.[1] !== false;
}
