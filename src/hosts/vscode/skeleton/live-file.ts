import * as vscode from 'vscode';
import { KeyholeError, messageOf } from '../../../base/errors';
import { type LineRange, mergeRanges } from '../../../text/ranges';
import { Snapshot } from '../../../text/snapshot';
import { estimateTokens } from '../../../text/tokens';
import { isParsable, outlineOf } from '../../../tools/open';
import { runTool, startCall } from '../../../tools/run';
import { skeletonTool } from '../../../tools/skeleton/tool';
import type { Services } from '../../../tools/tool';
import { debounced } from '../async';
import { TYPING_PAUSE_MS, watchFile } from '../files';
import { FileSymbols } from '../symbols/file-symbols';

export interface Reading {
  label: string;
  /** Differs whenever the rows would. */
  fingerprint: string;
  skeletonTokens: number;
  fileTokens: number;
  totalLines: number;
  /** How many symbols the agent's first skeleton leaves folded. */
  folded: number;
  unparsed: LineRange[];
  /** Absent in an unknown language. */
  symbols?: FileSymbols;
}

/** A file's skeleton, kept up to date until it is disposed. */
export class LiveFile implements vscode.Disposable {
  /** `undefined` until the first reading is in. Later ones replace it only when they are ready. */
  state?: Reading | KeyholeError;
  readonly firstReading: Promise<void>;
  private changes = 0;
  private changesRead = -1;
  private isReading = false;
  private readonly lifetime = new AbortController();
  private readonly pause = debounced(TYPING_PAUSE_MS, () => void this.catchUp());
  private readonly watcher: vscode.Disposable;

  constructor(
    readonly uri: vscode.Uri,
    private readonly services: Services,
    private readonly onRead: (file: LiveFile, isDifferent: boolean) => void,
  ) {
    this.watcher = watchFile(uri, () => this.invalidate());
    this.firstReading = this.catchUp();
  }

  /** The symbols, if they are of the text as it is now. */
  get currentSymbols(): FileSymbols | undefined {
    return this.changesRead === this.changes && !(this.state instanceof KeyholeError) ? this.state?.symbols : undefined;
  }

  invalidate(): void {
    this.changes++;
    this.pause.schedule();
  }

  dispose(): void {
    this.lifetime.abort();
    this.pause.dispose();
    this.watcher.dispose();
  }

  /** Typing lets a parse finish: to cancel it would cost the worker the tree that makes the next one quick. */
  private async catchUp(): Promise<void> {
    if (this.isReading) return;
    this.isReading = true;
    const { changes } = this;
    const state = await this.read().catch((error) =>
      error instanceof KeyholeError ? error : new KeyholeError('internal', messageOf(error)),
    );
    this.isReading = false;
    if (this.lifetime.signal.aborted) return;
    this.changesRead = changes;
    if (changes !== this.changes) this.pause.schedule();
    const isDifferent = !this.state || fingerprintOf(state) !== fingerprintOf(this.state);
    if (isDifferent) this.state = state;
    this.onRead(this, isDifferent);
  }

  private async read(): Promise<Reading> {
    const options = { signal: this.lifetime.signal };
    const { reply, error } = await runTool(skeletonTool, { path: this.uri.toString() }, this.services, options);
    if (error) throw error;
    const { text, json: fields } = reply;
    const [{ file, source }] = reply.files;
    const reading: Reading = {
      label: file.label,
      fingerprint: `${String(fields.language)} ${text}`,
      skeletonTokens: estimateTokens(text),
      fileTokens: source.estimatedTokens(),
      totalLines: source.totalLines,
      folded: Number(fields.omitted),
      unparsed: [],
    };
    if (!(source instanceof Snapshot && isParsable(source))) return reading;
    const call = startCall(this.services, options);
    const outlined = await outlineOf(call, file, source);
    if (!outlined) return reading;
    const unparsed = mergeRanges(outlined.outline.faults.map((fault) => source.lines.rangeOf(fault)));
    return { ...reading, unparsed, symbols: new FileSymbols(this.uri, source.lines, outlined, call) };
  }
}

function fingerprintOf(state: Reading | KeyholeError): string {
  return state instanceof KeyholeError ? state.message : state.fingerprint;
}
