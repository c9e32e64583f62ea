import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import { formatRange, type LineRange } from '../../../text/ranges';
import { runTool } from '../../../tools/run';
import { skeletonTool } from '../../../tools/skeleton/tool';
import type { Services } from '../../../tools/tool';
import { debounced } from '../async';
import { showLines, TYPING_PAUSE_MS, watchFile } from '../files';
import { type FileSystem, REPLY_SCHEME, type TextFiles } from '../stubs';
import { forPeople } from '../wording';
import { requestOf } from './address';
import { rangeLinks } from './links';

const OPEN_LINES = 'keyhole.openLines';

/** Tool replies as read-only documents: word for word what the model gets, and up to date with their file. */
export class ReplyDocuments implements TextFiles, vscode.Disposable {
  /** Whether a document lists symbols. A skeleton of a file with none shows file text, whose numbers are no ranges. */
  private readonly hasRows = new LRUCache<string, boolean>({ max: 500 });
  private readonly registrations = vscode.Disposable.from(
    vscode.languages.registerDocumentLinkProvider(
      { scheme: REPLY_SCHEME },
      { provideDocumentLinks: (document) => this.links(document) },
    ),
    vscode.commands.registerCommand(OPEN_LINES, (uri: string, ranges: LineRange[]) =>
      showLines(vscode.Uri.parse(uri), ranges),
    ),
  );

  constructor(
    private readonly files: FileSystem,
    private readonly services: Services,
  ) {}

  async read(uri: vscode.Uri): Promise<string> {
    const request = requestOf(uri);
    if (!request) throw vscode.FileSystemError.FileNotFound(uri);
    const { reply, error } = await runTool(request.tool, request.input, this.services);
    this.hasRows.set(uri.toString(), request.tool === skeletonTool && !!reply && reply.json.preview === undefined);
    return error ? forPeople(error) : reply.text;
  }

  /** VS Code watches a document while it is visible or attached to chat. */
  watch(uri: vscode.Uri): vscode.Disposable {
    const request = requestOf(uri);
    if (!request) return vscode.Disposable.from();
    const refresh = debounced(TYPING_PAUSE_MS, () => this.files.refresh(uri));
    const watcher = watchFile(vscode.Uri.parse(request.input.path), () => refresh.schedule());
    return vscode.Disposable.from(refresh, watcher);
  }

  /** VS Code may still hold the document from an earlier time. */
  refresh(uri: vscode.Uri): void {
    this.files.refresh(uri);
  }

  async showBeside(uri: vscode.Uri): Promise<void> {
    this.refresh(uri);
    const document = await vscode.workspace.openTextDocument(uri);
    // This also hides the editor's line numbers, which would be taken for the file's.
    await vscode.languages.setTextDocumentLanguage(document, 'keyhole-skeleton');
    const shown = vscode.window.visibleTextEditors.find((editor) => editor.document.uri.scheme === REPLY_SCHEME);
    const viewColumn = shown?.viewColumn ?? vscode.ViewColumn.Beside;
    await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true });
  }

  dispose(): void {
    this.registrations.dispose();
  }

  private links(document: vscode.TextDocument): vscode.DocumentLink[] {
    const request = requestOf(document.uri);
    if (!request || !this.hasRows.get(document.uri.toString())) return [];
    return rangeLinks(document.getText()).map(({ line, start, end, target }) => {
      const query = encodeURIComponent(JSON.stringify([request.input.path, [target]]));
      return {
        range: new vscode.Range(line, start, line, end),
        target: vscode.Uri.from({ scheme: 'command', path: OPEN_LINES, query }),
        tooltip: `Go to ${formatRange(target)}`,
      };
    });
  }
}

/** A row's click that selects lines. */
export function openLinesCommand(uri: string, ranges: LineRange[]): vscode.Command {
  return { command: OPEN_LINES, title: 'Open', arguments: [uri, ranges] };
}
