import * as vscode from 'vscode';
import { escapeLines } from './markdown';

/** A row of either view. It describes itself, so one provider serves both. */
export interface TreeNode {
  /** The same from one refresh to the next, which keeps selection and expansion. */
  readonly id: string;
  readonly parent?: TreeNode;
  item(): vscode.TreeItem;
  children?(): TreeNode[] | Promise<TreeNode[]>;
  /** Made only when the pointer rests on the row. */
  tooltip?(): vscode.MarkdownString;
}

export interface Tree extends vscode.Disposable {
  view: vscode.TreeView<TreeNode>;
  /** Redraws a node and all under it, or the whole tree. */
  refresh(node?: TreeNode): void;
}

/** `node`, then its parent, and so on outwards. */
export function lineageOfNode(node: TreeNode | undefined): TreeNode[] {
  return node ? [node, ...lineageOfNode(node.parent)] : [];
}

export interface Note {
  label: string;
  icon: string;
  description?: string;
  /** The tooltip, as plain text. */
  detail?: string;
  command?: vscode.Command;
}

const COLORS = new Map([
  ['warning', 'problemsWarningIcon.foreground'],
  ['error', 'problemsErrorIcon.foreground'],
]);

export function themeIcon(icon: string): vscode.ThemeIcon {
  const color = COLORS.get(icon);
  return new vscode.ThemeIcon(icon, color ? new vscode.ThemeColor(color) : undefined);
}

/** A row without children that says one thing. `key` tells it from its siblings. */
export function noteNode(parent: TreeNode, key: string, { label, icon, description, detail, command }: Note): TreeNode {
  return {
    id: `${parent.id}/${key}`,
    parent,
    item: () => ({ label, description, command, iconPath: themeIcon(icon) }),
    tooltip: () => new vscode.MarkdownString(escapeLines(detail ?? label)),
  };
}
