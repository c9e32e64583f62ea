import * as vscode from 'vscode';
import type { TreeNode } from '../tree';
import type { Order } from './arrange';

/** The user's choices, as they stand for one drawing of the tree. */
export interface Display {
  order: Order;
  filter: string;
  fullSignatures: boolean;
  /** As the user left the row, or else as it starts. */
  expansion(id: string, startsExpanded: boolean): vscode.TreeItemCollapsibleState;
}

/** A node that only holds others. `key` tells it from its siblings. */
export function branchNode(
  parent: TreeNode,
  key: string,
  { startsExpanded = false, ...item }: vscode.TreeItem & { startsExpanded?: boolean },
  display: Display,
  children: (node: TreeNode) => TreeNode[] | Promise<TreeNode[]>,
): TreeNode {
  const id = `${parent.id}/${key}`;
  const itemNow = (): vscode.TreeItem => ({ ...item, collapsibleState: display.expansion(id, startsExpanded) });
  const node: TreeNode = { id, parent, item: itemNow, children: () => children(node) };
  return node;
}

export interface SkeletonSettings {
  sortBy: Order;
  followCursor: boolean;
  signatures: 'short' | 'full';
}

const SECTION = 'keyhole.skeleton';

export function skeletonSettings(): SkeletonSettings {
  const settings = vscode.workspace.getConfiguration(SECTION);
  return {
    sortBy: settings.get('sortBy', 'position'),
    followCursor: settings.get('followCursor', true),
    signatures: settings.get('signatures', 'short'),
  };
}

/** Writes where the value in force comes from, or the change would not show. */
export async function changeSetting<Key extends keyof SkeletonSettings>(
  key: Key,
  value: SkeletonSettings[Key],
): Promise<void> {
  const settings = vscode.workspace.getConfiguration(SECTION);
  await settings.update(key, value, settings.inspect(key)?.workspaceValue === undefined);
}
