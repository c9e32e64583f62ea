import * as vscode from 'vscode';

const KEY = 'keyhole.hasShownWalkthrough';

/** VS Code opens a walkthrough only for an extension that is installed into a running window that has the focus. */
export async function showWalkthroughOnce({ globalState, extension }: vscode.ExtensionContext): Promise<void> {
  if (globalState.get(KEY)) return;
  if (!vscode.workspace.getConfiguration('workbench.welcomePage').get('walkthroughs.openOnInstall', true)) return;
  // Behind the file that the user is working in, if there is one.
  const inactive = vscode.window.activeTextEditor !== undefined;
  await Promise.all([
    globalState.update(KEY, true),
    vscode.commands.executeCommand('workbench.action.openWalkthrough', `${extension.id}#start`, { inactive }),
  ]);
}
