import * as vscode from 'vscode';
import { LIMITS } from '../../core/limits';
import type { Change, SizeLimit, Workspace, WriteResult } from '../../core/ports';
import { KeyedQueue } from '../../core/queue';
import type { Settings } from '../../core/settings';
import { canonicalEncoding } from '../../core/text/encoding';
import { Snapshot } from '../../core/text/snapshot';
import type { LineSource } from '../../core/text/source';
import { refuseOverLimit, writeFault } from '../../node/disk/faults';
import { type DiskHost, DiskWorkspace } from '../../node/disk/workspace';
import type { LocatedFile } from '../../node/paths/resolver';
import { DISK, type Location } from '../../node/paths/volume';
import { applyToBuffer } from './buffer-edits';
import { editCleanFile } from './clean-edits';
import { documentsOf, hasUnsavedDocument, isOpenInTab, isUnsaved } from './editors';
import { readSettings } from './settings';
import { readVirtual } from './storage';
import { locationOf } from './volumes';

const VIRTUAL_LIMIT: SizeLimit = { bytes: LIMITS.editBytes, purpose: 'read from a virtual file system' };

const HOST: Required<DiskHost> = {
  folders: () => (vscode.workspace.workspaceFolders ?? []).map(({ uri, name }) => ({ ...locationOf(uri), name })),
  settings: readSettings,
  locate,
  isOpenInTab,
  hasBuffer: hasUnsavedDocument,
  encodingOf: ({ uri, editorLanguage }) =>
    vscode.workspace
      .getConfiguration('files', { uri: vscode.Uri.parse(uri), languageId: editorLanguage ?? '' })
      .get('encoding'),
};

/** Files as the user sees them: the editor's buffer if it has unsaved changes, otherwise what is stored now. */
export class EditorWorkspace implements Workspace<LocatedFile> {
  private readonly disk = new DiskWorkspace(HOST);
  private readonly virtualEdits = new KeyedQueue();
  private readonly buffers = new WeakMap<vscode.TextDocument, { version: number; snapshot: Snapshot }>();

  settings(): Settings {
    return readSettings();
  }

  async resolve(path: string, intent: 'read' | 'write'): Promise<LocatedFile> {
    const untitled = vscode.workspace.textDocuments.find(({ isUntitled, uri }) => isUntitled && uri.path === path);
    const file = await this.disk.resolve(untitled?.uri.toString() ?? path, intent);
    return { ...file, editorLanguage: (await documentsOf(file.real))[0]?.languageId };
  }

  async read(file: LocatedFile, limit: SizeLimit): Promise<Snapshot> {
    const buffer = await this.unsaved(file);
    if (!buffer)
      return file.real.volume === DISK ? this.disk.read(file, limit) : readVirtual(file, limit, HOST.encodingOf(file));
    refuseOverLimit(file.label, buffer.text.length, limit);
    return buffer;
  }

  async stream(file: LocatedFile, signal?: AbortSignal): Promise<LineSource> {
    if (file.real.volume !== DISK) return this.read(file, VIRTUAL_LIMIT);
    return (await this.unsaved(file)) ?? this.disk.stream(file, signal);
  }

  exclusive<T>(file: LocatedFile, task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return file.real.volume === DISK
      ? this.disk.exclusive(file, task, signal)
      : this.virtualEdits.run(file.key, task, signal);
  }

  async writeIfUnchanged(file: LocatedFile, change: Change): Promise<WriteResult | undefined> {
    const { stored, text } = change.before;
    try {
      if (stored) return await editCleanFile(file, change, stored.bytes);
      const document = (await documentsOf(file.real)).find(isUnsaved);
      return document && (await applyToBuffer(document, text, change.splices))
        ? { saved: false, undoable: true }
        : undefined;
    } catch (error) {
      throw writeFault(file.label, error);
    }
  }

  private async unsaved(file: LocatedFile): Promise<Snapshot | undefined> {
    const document = (await documentsOf(file.real)).find(isUnsaved);
    if (!document) return undefined;
    const known = this.buffers.get(document);
    if (known?.version === document.version) return known.snapshot;
    const snapshot = Snapshot.ofText(document.getText(), canonicalEncoding(document.encoding), true);
    this.buffers.set(document, { version: document.version, snapshot });
    return snapshot;
  }
}

function locate(text: string): Location | undefined {
  try {
    const uri = vscode.Uri.parse(text, true);
    const isKnown =
      ['untitled', 'vscode-remote'].includes(uri.scheme) ||
      vscode.workspace.fs.isWritableFileSystem(uri.scheme) !== undefined;
    return isKnown ? locationOf(uri) : undefined;
  } catch {
    return undefined;
  }
}
