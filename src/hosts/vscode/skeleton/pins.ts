import * as vscode from 'vscode';
import { isSameUri } from '../files';
import type { Move } from '../moves';

export type PinKind = 'file' | 'folder';

/** Each holds a list of URIs, as strings. */
const KEYS: Record<PinKind, string> = { file: 'keyhole.pins', folder: 'keyhole.pinnedFolders' };
const KINDS = Object.keys(KEYS) as PinKind[];

/** The files and folders that stay in the skeleton view. They are stored with the workspace. */
export class Pins implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  // The next new file would be given this one's name, and with it the pin. A change of language closes nothing.
  private readonly closings = vscode.workspace.onDidCloseTextDocument(({ uri, isUntitled, isClosed }) => {
    if (isUntitled && isClosed && this.has(uri)) void this.remove([uri]);
  });

  constructor(private readonly storage: vscode.Memento) {
    if (this.all.length > 0) this.tellMenus();
  }

  get all(): vscode.Uri[] {
    return KINDS.flatMap((kind) => this.of(kind));
  }

  of(kind: PinKind): vscode.Uri[] {
    return this.storage.get<string[]>(KEYS[kind], []).map((text) => vscode.Uri.parse(text));
  }

  has(uri: vscode.Uri): boolean {
    return this.all.some((pin) => isSameUri(pin, uri));
  }

  add(added: Record<PinKind, vscode.Uri[]>): Promise<void> {
    return this.change((pins, kind) => [...pins, ...added[kind]]);
  }

  remove(uris: vscode.Uri[]): Promise<void> {
    return this.change((pins) => pins.filter((pin) => !uris.some((uri) => isSameUri(pin, uri))));
  }

  async follow(move: Move): Promise<void> {
    if (this.all.some((pin) => move(pin) !== pin)) await this.change((pins) => pins.map(move));
  }

  dispose(): void {
    this.closings.dispose();
    this.changed.dispose();
  }

  private async change(edit: (pins: vscode.Uri[], kind: PinKind) => vscode.Uri[]): Promise<void> {
    const stored = (kind: PinKind): string[] => [...new Set(edit(this.of(kind), kind).map((uri) => uri.toString()))];
    await Promise.all(KINDS.map((kind) => this.storage.update(KEYS[kind], stored(kind))));
    this.tellMenus();
    this.changed.fire();
  }

  private tellMenus(): void {
    const paths = this.all.flatMap(({ path, fsPath }) => [path, fsPath]);
    void vscode.commands.executeCommand('setContext', 'keyhole.pinnedPaths', paths);
  }
}
