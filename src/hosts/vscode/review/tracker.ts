import * as vscode from 'vscode';
import { KeyholeError } from '../../../base/errors';
import { Lines } from '../../../text/lines';
import type { Snapshot } from '../../../text/snapshot';
import { PARSE_LIMIT } from '../../../tools/open';
import type { Workspace } from '../../../workspace/workspace';
import { debounced } from '../async';
import { isWithin, nameOf } from '../files';
import { type Move, onDidMoveFiles } from '../moves';
import { TYPING_PAUSE_MS } from '../watching';
import { type AgentEdits, type EditedFile, isCreation } from './edits';

/** So many new files are compared with one that has gone. */
const MOST_CANDIDATES = 20;
const REMEMBERED_CREATIONS = 500;

/** Tells the histories of edited files what everyone else does to them: typing, undo, other programs, renames. */
export class Tracker implements vscode.Disposable {
  private readonly moved = new vscode.EventEmitter<Move>();
  readonly onDidMove = this.moved.event;
  private readonly outdated = new Set<EditedFile>();
  private created: vscode.Uri[] = [];
  private deleted: vscode.Uri[] = [];
  private writers = 0;
  private writesStarted = 0;
  private readonly later = debounced(TYPING_PAUSE_MS, () => void this.catchUp());
  private readonly owned: vscode.Disposable;

  constructor(
    private readonly edits: AgentEdits,
    private readonly workspace: Workspace,
  ) {
    const watcher = vscode.workspace.createFileSystemWatcher('**/*');
    this.owned = vscode.Disposable.from(
      this.moved,
      this.later,
      watcher,
      watcher.onDidChange((uri) => this.outdate(uri)),
      watcher.onDidCreate((uri) => {
        this.outdate(uri);
        if (this.created.push(uri) > REMEMBERED_CREATIONS) this.created.shift();
      }),
      watcher.onDidDelete((uri) => this.outdate(uri) && this.deleted.push(uri)),
      vscode.workspace.onDidChangeTextDocument((event) => this.onDidType(event)),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.outdate(uri)),
      onDidMoveFiles((move) => void this.follow(move)),
    );
    void this.update();
  }

  /** Runs one of Keyhole's own writes. It records itself, so meanwhile nothing is booked to others. */
  async whileWriting<T>(write: () => Promise<T>): Promise<T> {
    this.writers++;
    this.writesStarted++;
    try {
      return await write();
    } finally {
      this.writers--;
      this.later.schedule();
    }
  }

  /** Reads files as they are now. */
  async update(files = this.edits.files): Promise<void> {
    const { writesStarted } = this;
    const changed: EditedFile[] = [];
    const read = async (file: EditedFile): Promise<void> => {
      const { uri, history } = file;
      const { latest } = history;
      this.outdated.delete(file);
      const wasWriting = this.writers > 0;
      const now = wasWriting ? undefined : await this.read(uri);
      if (wasWriting || writesStarted !== this.writesStarted || latest !== history.latest || uri !== file.uri) {
        this.outdated.add(file);
        if (this.writers === 0) this.later.schedule();
      } else if (now && this.observe(file, now)) changed.push(file);
    };
    await Promise.all(files.map(read));
    if (changed.length > 0) this.edits.changed(changed);
  }

  dispose(): void {
    this.owned.dispose();
  }

  private observe(file: EditedFile, now: Snapshot | 'missing'): boolean {
    const wasMissing = file.isMissing;
    file.isMissing = now === 'missing';
    if (now !== 'missing') return file.history.observe(now.lines, now.rev) || wasMissing;
    // The next untitled document will have the same name.
    if (file.uri.startsWith('untitled:')) this.edits.forget(file);
    else if (file.parts.some(isCreation)) file.history.observe(new Lines(''));
    return !wasMissing;
  }

  /** Gives `undefined` for a file that is there but cannot be read. */
  private async read(uri: string): Promise<Snapshot | 'missing' | undefined> {
    try {
      return await this.workspace.read(await this.workspace.resolve(uri, 'read'), PARSE_LIMIT);
    } catch (error) {
      const isGone = uri.startsWith('untitled:') || (error instanceof KeyholeError && error.code === 'not_found');
      return isGone ? 'missing' : undefined;
    }
  }

  private onDidType({ document, reason }: vscode.TextDocumentChangeEvent): void {
    // Each step of undo or redo is a text that has been seen, which several steps taken together may not be.
    const file = reason !== undefined && this.writers === 0 && this.edits.fileAt(document.uri.toString());
    if (file && file.history.observe(new Lines(document.getText()))) this.edits.changed([file]);
    this.outdate(document.uri);
  }

  /** Tells whether an edited file is at this path, or in a folder there. */
  private outdate(uri: vscode.Uri): boolean {
    const path = uri.toString();
    const concerned = this.edits.files.filter((file) => file.key === path || `${file.uri}/`.startsWith(`${path}/`));
    for (const file of concerned) this.outdated.add(file);
    if (concerned.length > 0) this.later.schedule();
    return concerned.length > 0;
  }

  private async catchUp(): Promise<void> {
    if (this.writers > 0) return;
    const [created, deleted] = [this.created.toReversed(), this.deleted];
    [this.created, this.deleted] = [[], []];
    for (const gone of deleted) await this.findRenamed(gone, created);
    await this.update([...this.outdated].filter(({ parts }) => parts.length > 0));
  }

  /** Another program's rename shows as one path that went and one that came with the same text. */
  private async findRenamed(gone: vscode.Uri, created: vscode.Uri[]): Promise<void> {
    const file = this.edits.files.find(({ uri }) => isWithin(vscode.Uri.parse(uri), gone));
    if (!file || (await this.read(file.uri)) !== 'missing') return;
    const uri = vscode.Uri.parse(file.uri);
    const under = (root: vscode.Uri, old: vscode.Uri): vscode.Uri =>
      root.with({ path: root.path + old.path.slice(gone.path.length) });
    const isNamesake = (other: vscode.Uri): number => Number(nameOf(other) === nameOf(gone));
    // A file that moves into a new folder may be reported as that folder alone.
    const inNewFolders = created.map((folder) => vscode.Uri.joinPath(folder, nameOf(gone)));
    const likeliestFirst = created.toSorted((a, b) => isNamesake(b) - isNamesake(a));
    for (const root of [likeliestFirst, inNewFolders].flatMap((roots) => roots.slice(0, MOST_CANDIDATES))) {
      const candidate = under(root, uri).toString();
      const now = this.edits.fileAt(candidate) ? undefined : await this.read(candidate);
      if (now && now !== 'missing' && now.text !== '' && file.history.versionWith(now.rev))
        return this.follow((old) => (isWithin(old, gone) ? under(root, old) : old));
    }
  }

  private follow(move: Move): Promise<void> {
    this.moved.fire(move);
    return this.whileWriting(async () => {
      for (const file of this.edits.files) {
        const old = vscode.Uri.parse(file.uri);
        const uri = move(old);
        if (uri === old) continue;
        const found = await this.workspace.resolve(uri.toString(), 'read').catch(() => undefined);
        this.edits.move(file, found?.key ?? uri.toString(), found?.uri ?? uri.toString());
        this.outdated.add(file);
      }
    });
  }
}
