import * as vscode from 'vscode';
import { type ErrorCode, KeyholeError, messageOf } from '../../../base/errors';
import type { Services } from '../../../tools/tool';
import { debounced } from '../async';
import { type Note, noteNode, type TreeNode } from '../tree';
import { TYPING_PAUSE_MS } from '../watching';
import { forPeople } from '../wording';
import type { Display } from './display';

/** What the nodes of files and folders need of their view. */
export interface NodeHost {
  services: Services;
  display(): Display;
  isPinned(uri: vscode.Uri): boolean;
  onRead(node: LiveNode, isDifferent: boolean): void;
  onDrawn(): void;
}

/** What was read from a file or a folder. */
export interface Content {
  /** Differs whenever the rows would. */
  fingerprint: string;
}

const REFRESH = { command: 'keyhole.refreshSkeleton', title: 'Try Again' };

const FAILURES: Partial<Record<ErrorCode, Note>> = {
  denied: { label: 'Hidden from the agent', icon: 'lock' },
  binary: { label: 'Not a text file', icon: 'info' },
  too_large: { label: 'Too large for a skeleton', icon: 'warning' },
  timeout: { label: 'Too slow to parse', description: 'click to try again', icon: 'warning', command: REFRESH },
};

/** A file or a folder. It is read when it is first expanded, and kept up to date from then until it is disposed. */
export abstract class LiveNode<Read extends Content = Content> implements TreeNode, vscode.Disposable {
  abstract readonly kind: 'file' | 'folder';
  /** `undefined` until the first read is in. Later ones replace it only when they are ready. */
  state?: Read | KeyholeError;
  private drawn?: { state: unknown };
  private firstRead?: Promise<void>;
  private changes = 0;
  private changesRead = -1;
  private isReading = false;
  private watcher?: vscode.Disposable;
  private readonly lifetime = new AbortController();
  private readonly pause = debounced(TYPING_PAUSE_MS, () => void this.catchUp());

  constructor(
    readonly id: string,
    readonly uri: vscode.Uri,
    public label: string,
    protected readonly host: NodeHost,
    readonly parent?: TreeNode,
  ) {}

  protected abstract read(signal: AbortSignal): Promise<Read>;
  protected abstract watch(onChange: () => void): vscode.Disposable;
  protected abstract nodesOf(content: Read): TreeNode[];
  /** The parts of its item that differ between a file and a folder. */
  protected abstract details(): vscode.TreeItem & { description?: string };

  get content(): Read | undefined {
    return this.state instanceof KeyholeError ? undefined : this.state;
  }

  /** Whether nothing has changed since it was last read. */
  get isCurrent(): boolean {
    return this.changesRead === this.changes;
  }

  /** Whether the view shows its latest state. */
  get isDrawn(): boolean {
    return !!this.drawn && this.drawn.state === this.state;
  }

  get isDisposed(): boolean {
    return this.lifetime.signal.aborted;
  }

  /** Resolves when the first read is in. */
  async start(): Promise<void> {
    if (this.isDisposed) return;
    this.watcher ??= this.watch(() => {
      this.changes++;
      this.pause.schedule();
    });
    await (this.firstRead ??= this.catchUp());
  }

  item(): vscode.TreeItem {
    const { label, kind, host } = this;
    const isPinned = host.isPinned(this.uri);
    const details = this.details();
    this.drawn = { state: this.state };
    host.onDrawn();
    return {
      ...details,
      label,
      resourceUri: this.uri,
      iconPath: isPinned ? new vscode.ThemeIcon('pinned') : details.iconPath,
      collapsibleState: host.display().expansion(this.id, !this.parent),
      contextValue: isPinned ? { file: 'pinnedFile', folder: 'pinnedFolder' }[kind] : kind,
      accessibilityInformation: {
        label: [label, isPinned && 'pinned', details.description].filter(Boolean).join(', '),
      },
    };
  }

  children(): TreeNode[] {
    void this.start();
    const { state, kind } = this;
    if (!state) return [this.note({ label: 'Reading…', icon: 'loading~spin' })];
    if (!(state instanceof KeyholeError)) return this.nodesOf(state);
    const known =
      state.code === 'not_found' ? { label: `This ${kind} is gone`, icon: 'warning' } : FAILURES[state.code];
    return [
      this.note({ ...(known ?? { label: 'Keyhole cannot read this', icon: 'error' }), detail: forPeople(state) }),
    ];
  }

  dispose(): void {
    this.lifetime.abort();
    this.pause.dispose();
    this.watcher?.dispose();
  }

  protected note(content: Note): TreeNode {
    return noteNode(this, content.label, content);
  }

  /** Typing lets a parse finish: to cancel it would cost the worker the tree that makes the next one quick. */
  private async catchUp(): Promise<void> {
    if (this.isReading) return;
    this.isReading = true;
    const { changes } = this;
    const state = await this.read(this.lifetime.signal).catch((error) =>
      error instanceof KeyholeError ? error : new KeyholeError('internal', messageOf(error)),
    );
    this.isReading = false;
    if (this.isDisposed) return;
    this.changesRead = changes;
    if (!this.isCurrent) this.pause.schedule();
    const isDifferent = !this.state || fingerprintOf(state) !== fingerprintOf(this.state);
    if (isDifferent) this.state = state;
    this.host.onRead(this, isDifferent);
  }
}

function fingerprintOf(state: Content | KeyholeError): string {
  return state instanceof KeyholeError ? state.message : state.fingerprint;
}
