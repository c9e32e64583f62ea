import * as vscode from 'vscode';
import { formatCount, plural } from '../../../text/strings';
import { escapeLines } from '../markdown';
import { type AgentEdits, type Part, type State, stateOfAll } from '../review/edits';
import { formatTally, pathOf, timeOf } from '../review/wording';
import { themeIcon, type TreeNode } from '../tree';
import { against, linesCalled, roughly, share } from '../wording';
import type { CallRecord, FileRecord } from './record';

const TOOL_WORDS = /skeleton|symbol|lines|grep|search|edit/;
const LOOKS: Record<State, { icon?: string; contextValue: string }> = {
  pending: { contextValue: 'edit' },
  kept: { icon: 'check', contextValue: 'keptEdit' },
  reverted: { icon: 'discard', contextValue: 'revertedEdit' },
};

/** One call. If it was about many files, each is a row below it, made by giving `only`. */
export class CallNode implements TreeNode {
  constructor(
    readonly id: string,
    readonly parent: TreeNode,
    private readonly call: CallRecord,
    private readonly edits: AgentEdits,
    private readonly nameOf: (uri: string) => string,
    private readonly only?: FileRecord,
  ) {}

  /** Looked up each time, so that a row keeps no text alive that the review has let go. */
  get parts(): Part[] {
    const { only } = this;
    return this.edits.partsOf(this.call.editId).filter(({ file }) => !only || file.uri === only.uri);
  }

  /** The one file that the row is about, if it is about one. */
  get file(): FileRecord | undefined {
    const { files, tool } = this.call;
    return this.only ?? (files.length === 1 && !tool.name.endsWith('search') ? files[0] : undefined);
  }

  item(): vscode.TreeItem {
    const { tool, files, error, activity, path } = this.call;
    const { file, parts } = this;
    const state = parts.length > 0 ? stateOfAll(parts) : undefined;
    const outcome = this.outcome(state);
    const failedPath = error && !tool.name.endsWith('search') && path && vscode.workspace.asRelativePath(path);
    const command = state ? 'keyhole.reviewRecentEdits' : file && 'keyhole.openActivity';
    const { Collapsed, None } = vscode.TreeItemCollapsibleState;
    return {
      label: file ? `${this.nameOf(file.uri)} ${file.rangeText}`.trim() : failedPath || activity,
      description: this.only ? outcome : `${outcome} · ${TOOL_WORDS.exec(tool.name)?.[0] ?? tool.name}`,
      iconPath: themeIcon(error ? 'warning' : ((state && LOOKS[state].icon) ?? (this.only ? 'file' : tool.icon))),
      command: command ? { command, title: 'Open', arguments: [this] } : undefined,
      contextValue: state && LOOKS[state].contextValue,
      collapsibleState: !file && files.length > 0 ? Collapsed : None,
      accessibilityInformation: this.only ? undefined : { label: `${activity}, ${outcome}` },
    };
  }

  children(): TreeNode[] {
    const { id, call, edits, nameOf } = this;
    return call.files.map((file, index) => new CallNode(`${id}/${index}`, this, call, edits, nameOf, file));
  }

  tooltip(): vscode.MarkdownString {
    const { tool, time, activity, tokens, error, editId } = this.call;
    const { file } = this;
    const lines = [
      activity,
      file && `${pathOf(file.uri)}${file.ranges.length > 0 ? `, ${linesCalled(file.ranges, 12)} at the time` : ''}`,
      `Sent ${file && !this.only && tool.readOnly ? share(tokens, file.tokens) : `~${formatCount(tokens)} tokens`}`,
      error && `Failed: ${error.message}`,
      editId && this.parts.length === 0 && 'Keyhole does not hold the diff of an edit this old or this large.',
      `${tool.name} at ${timeOf(time)}`,
    ];
    return new vscode.MarkdownString(escapeLines(lines.filter(Boolean).join('\n')));
  }

  private outcome(state: State | undefined): string {
    const { tool, files, fileCount, tokens, error } = this.call;
    const { file, only } = this;
    if (error) return error.code === 'cancelled' ? 'cancelled' : `failed: ${error.code.replace('_', ' ')}`;
    if (tool.readOnly && only) return '';
    if (tool.readOnly) return file ? against(tokens, file.tokens) : `${roughly(tokens)} · ${plural(fileCount, 'file')}`;
    const tallies = (only ? [only] : files).flatMap(({ tally }) => tally ?? []);
    if (tallies.length === 0) return 'nothing written';
    return state === 'reverted' ? state : `${formatTally(...tallies)}${state === 'kept' ? ' · kept' : ''}`;
  }
}
