import * as vscode from 'vscode';
import { isSameUri } from '../files';

const KEY = 'keyhole.pins';

/** The files that stay in the skeleton view. They are stored with the workspace. */
export class Pins implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly renames = vscode.workspace.onDidRenameFiles(({ files }) => void this.follow(files));

  constructor(private readonly storage: vscode.Memento) {
    if (this.all.length > 0) this.tellMenus();
  }

  get all(): vscode.Uri[] {
    return this.storage.get<string[]>(KEY, []).map((text) => vscode.Uri.parse(text));
  }

  has(uri: vscode.Uri): boolean {
    return this.all.some((pin) => isSameUri(pin, uri));
  }

  add(uris: vscode.Uri[]): Promise<void> {
    return this.store([...this.all, ...uris]);
  }

  remove(uris: vscode.Uri[]): Promise<void> {
    return this.store(this.all.filter((pin) => !uris.some((uri) => isSameUri(pin, uri))));
  }

  dispose(): void {
    this.renames.dispose();
    this.changed.dispose();
  }

  /** A rename may be of the file, or of a folder above it. */
  private async follow(renames: vscode.FileRenameEvent['files']): Promise<void> {
    const renamed = (pin: vscode.Uri): vscode.Uri => {
      const rename = renames.find(({ oldUri }) => `${pin.toString()}/`.startsWith(`${oldUri.toString()}/`));
      return rename?.newUri.with({ path: rename.newUri.path + pin.path.slice(rename.oldUri.path.length) }) ?? pin;
    };
    if (this.all.some((pin) => renamed(pin) !== pin)) await this.store(this.all.map(renamed));
  }

  private async store(uris: vscode.Uri[]): Promise<void> {
    await this.storage.update(KEY, [...new Set(uris.map((uri) => uri.toString()))]);
    this.tellMenus();
    this.changed.fire();
  }

  private tellMenus(): void {
    const paths = this.all.flatMap(({ path, fsPath }) => [path, fsPath]);
    void vscode.commands.executeCommand('setContext', 'keyhole.pinnedPaths', paths);
  }
}
