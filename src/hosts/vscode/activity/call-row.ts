import * as vscode from 'vscode';
import { escapeLines } from '../markdown';
import { themeIcon } from '../note-row';
import { openLinesCommand } from '../replies/documents';
import type { Row } from '../stubs';
import { against, linesCalled, share } from '../wording';
import type { EditHistory, RecentEdit } from './edit-history';
import type { CallRecord } from './record';

const TOOL_WORDS = /skeleton|symbol|lines|grep|edit/;

export class CallRow implements Row {
  constructor(
    readonly id: string,
    readonly parent: Row,
    readonly call: CallRecord,
    private readonly history: EditHistory,
  ) {}

  /** Looked up each time, so that a row keeps no text alive that the history has let go. */
  get edit(): RecentEdit | undefined {
    return this.history.find(this.call.editId);
  }

  item(): vscode.TreeItem {
    const { tool, fileName, rangeText, error, activity } = this.call;
    const { edit, outcome } = this;
    return {
      label: `${fileName} ${rangeText}`.trim(),
      description: `${outcome} · ${TOOL_WORDS.exec(tool.name)?.[0] ?? tool.title}`,
      iconPath: themeIcon(error ? 'warning' : edit?.isReverted ? 'discard' : tool.icon),
      command: this.click,
      contextValue: edit && (edit.isReverted ? 'revertedEdit' : 'edit'),
      accessibilityInformation: { label: `${activity}, ${outcome}` },
    };
  }

  tooltip(): vscode.MarkdownString {
    const { tool, time, activity, file, ranges, tokens, error, tally } = this.call;
    const lines = [
      activity,
      file && `${file.label}${ranges.length > 0 ? `, ${linesCalled(ranges, 12)}` : ''}`,
      file && `Returned ${share(tokens, file.tokens)}`,
      error && `Failed: ${error.message}`,
      tally && !this.edit && 'Keyhole does not hold the diff of an edit this old or this large.',
      `${tool.name} at ${time.toLocaleTimeString(vscode.env.language)}`,
    ];
    return new vscode.MarkdownString(escapeLines(lines.filter(Boolean).join('\n')));
  }

  private get outcome(): string {
    const { tool, file, tokens, error, tally } = this.call;
    if (!file) return error?.code === 'cancelled' ? 'cancelled' : `failed: ${error?.code.replace('_', ' ')}`;
    const cost = against(tokens, file.tokens);
    if (tool.readOnly) return cost;
    return this.edit?.isReverted ? 'reverted' : `${tally ?? 'nothing written'} · ${cost}`;
  }

  private get click(): vscode.Command | undefined {
    const { file, ranges } = this.call;
    if (this.edit) return { command: 'keyhole.reviewRecentEdits', title: 'Review', arguments: [this] };
    return file && openLinesCommand(file.uri, ranges);
  }
}
