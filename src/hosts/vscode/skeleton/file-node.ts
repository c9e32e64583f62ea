import * as vscode from 'vscode';
import { type ErrorCode, KeyholeError } from '../../../base/errors';
import { childrenOf } from '../../../outline/model';
import type { LineRange } from '../../../text/ranges';
import { plural } from '../../../text/strings';
import { openCommand } from '../files';
import { escapeLines } from '../markdown';
import { type Note, noteNode, type TreeNode } from '../tree';
import { against, forPeople, linesCalled, roughly, share } from '../wording';
import { matching } from './arrange';
import type { LiveFile, Reading } from './live-file';
import type { Display } from './display';
import { symbolNodes } from './symbol-nodes';

const REFRESH = { command: 'keyhole.refreshSkeleton', title: 'Try Again' };

const FAILURES: Partial<Record<ErrorCode, Note>> = {
  denied: { label: 'Hidden from the agent', icon: 'lock' },
  not_found: { label: 'This file is gone', icon: 'warning' },
  binary: { label: 'Not a text file', icon: 'info' },
  too_large: { label: 'Too large for a skeleton', icon: 'warning' },
  timeout: { label: 'Too slow to parse', description: 'click to try again', icon: 'warning', command: REFRESH },
};

const UNKNOWN_LANGUAGE: Note = {
  label: 'No skeleton in this language',
  icon: 'info',
  detail: 'Keyhole does not know the language of this file. The agent can still search it, read its lines and edit it.',
};

export class FileNode implements TreeNode {
  readonly id: string;
  readonly uri: vscode.Uri;
  private readonly state: LiveFile['state'];

  constructor(
    { uri, state }: LiveFile,
    private readonly label: string,
    private readonly isPinned: boolean,
    private readonly display: Display,
  ) {
    this.id = uri.toString();
    this.uri = uri;
    this.state = state;
  }

  item(): vscode.TreeItem {
    const { reading, label, isPinned } = this;
    const cost = reading?.symbols && `${against(reading.skeletonTokens, reading.fileTokens)} tokens`;
    const description = cost ?? (reading && `${roughly(reading.fileTokens)} tokens`);
    return {
      label,
      description,
      resourceUri: this.uri,
      iconPath: isPinned ? new vscode.ThemeIcon('pinned') : vscode.ThemeIcon.File,
      collapsibleState: this.display.expansion(this.id, true),
      command: openCommand(this.uri),
      contextValue: isPinned ? 'pinnedFile' : 'file',
      accessibilityInformation: { label: [label, isPinned && 'pinned', description].filter(Boolean).join(', ') },
    };
  }

  children(): TreeNode[] {
    const { state, display } = this;
    const note = (content: Note): TreeNode[] => [noteNode(this, 'note', content)];
    if (!state) return note({ label: 'Reading…', icon: 'loading~spin' });
    if (state instanceof KeyholeError) {
      const failure = FAILURES[state.code] ?? { label: 'Keyhole cannot read this', icon: 'error' };
      return note({ ...failure, detail: forPeople(state) });
    }
    const { symbols: file, unparsed } = state;
    if (!file) return note(UNKNOWN_LANGUAGE);

    const listed = display.filter ? matching(file.all, display.filter) : childrenOf(file.all);
    const empty = file.all.length > 0 ? 'No symbol matches the filter' : 'No symbols in this file';
    return [
      ...(unparsed.length > 0 ? [this.unparsedNode(unparsed)] : []),
      ...(listed.length === 0 ? note({ label: empty, icon: 'info' }) : []),
      ...symbolNodes(this, listed, { file, display, role: display.filter ? 'match' : 'top' }),
    ];
  }

  tooltip(): vscode.MarkdownString {
    const { reading } = this;
    if (!reading) return new vscode.MarkdownString(escapeLines(vscode.workspace.asRelativePath(this.uri)));
    const { label, totalLines, symbols, skeletonTokens, fileTokens, folded } = reading;
    const lines = [
      [label, plural(totalLines, 'line'), symbols && plural(symbols.all.length, 'symbol')].filter(Boolean).join(' · '),
      symbols && `The skeleton costs the agent ${share(skeletonTokens, fileTokens)}.`,
      symbols && skeletonTokens > fileTokens && 'A file this small is cheaper to read whole.',
      folded > 0 && `To fit its budget, it folds ${plural(folded, 'symbol')} that the agent can open later.`,
    ];
    return new vscode.MarkdownString(escapeLines(lines.filter(Boolean).join('\n')));
  }

  private get reading(): Reading | undefined {
    return this.state instanceof KeyholeError ? undefined : this.state;
  }

  private unparsedNode(ranges: LineRange[]): TreeNode {
    return noteNode(this, 'unparsed', {
      label: 'Did not parse',
      description: linesCalled(ranges, 4),
      icon: 'warning',
      detail: `Symbols may be missing from ${linesCalled(ranges, 20)}. The agent is told so too.`,
      command: openCommand(this.uri, new vscode.Position(ranges[0].from - 1, 0)),
    });
  }
}
