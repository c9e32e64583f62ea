import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { run } from './run';

/** A file on disk, with `name` as a tool would be given it. */
class TestFile {
  constructor(fullPath, name) {
    Object.assign(this, { path: fullPath, name, uri: vscode.Uri.file(fullPath) });
  }

  /** Writes behind VS Code's back, as another program would. */
  write(content) {
    fs.mkdirSync(path.dirname(this.path), { recursive: true });
    fs.writeFileSync(this.path, content);
    return this;
  }

  bytes() {
    return fs.readFileSync(this.path);
  }

  text() {
    return fs.readFileSync(this.path, 'utf8');
  }

  /** Opens the file in a tab with the focus, and returns the editor. */
  open(options = {}) {
    return vscode.window.showTextDocument(this.uri, { preview: false, ...options });
  }
}

/** A file of a workspace folder, such as the sample's `src/cart.ts`. */
export const workspaceFile = (name, folder = vscode.workspace.workspaceFolders[0]) =>
  new TestFile(path.join(folder.uri.fsPath, name), name);

/** Makes a file in a new subfolder, so that VS Code holds no document of it from an earlier test. */
export const makeFile = (name, content) => workspaceFile(`case-${++run.filesMade}/${name}`).write(content);

export function makeOutsideFile(name, content) {
  const fullPath = path.join(run.scratch, `outside-${++run.filesMade}`, name);
  return new TestFile(fullPath, fullPath).write(content);
}

/** Leaves unsaved text in an editor, at the start of a 1-based line. */
export async function insertUnsaved(editor, line, text) {
  const applied = await editor.edit((builder) => builder.insert(new vscode.Position(line - 1, 0), text));
  if (!applied) throw new Error('The editor refused the insertion.');
}

export const openTabs = () => vscode.window.tabGroups.all.flatMap((group) => group.tabs.map((tab) => tab.label));

/** Text in which no two lines are alike. */
export const numberedLines = (count) =>
  Array.from({ length: count }, (_, index) => `this is line ${index + 1} of the file\n`).join('');
