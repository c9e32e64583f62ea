import * as vscode from 'vscode';
import type { Import, OutlineSymbol } from '../../../outline/model';
import { ellipsize } from '../../../text/strings';
import { openCommand } from '../files';
import type { FileSymbols } from '../symbols/file-symbols';
import { type Note, noteNode, themeIcon, type TreeNode } from '../tree';
import { forPeople } from '../wording';
import { branchNode, type Display } from './display';

/** Whose dependencies to list. `links` makes the nodes of other symbols, which expand in their turn. */
interface Subject {
  symbol: OutlineSymbol;
  file: FileSymbols;
  display: Display;
  links: (parent: TreeNode, symbols: OutlineSymbol[]) => TreeNode[];
}

const BRANCH = {
  label: '',
  description: 'Uses and used by',
  tooltip: 'What it uses and what uses it, within this file',
  iconPath: themeIcon('references'),
  accessibilityInformation: { label: 'Uses and used by' },
};

export function dependenciesNode(parent: TreeNode, subject: Subject): TreeNode {
  return branchNode(parent, 'dependencies', BRANCH, subject.display, (node) => dependencyNodes(node, subject));
}

/** What a symbol uses and what uses it, within its file. */
export async function dependencyNodes(parent: TreeNode, subject: Subject): Promise<TreeNode[]> {
  const { symbol, file, display, links } = subject;
  const note = (content: Note): TreeNode => noteNode(parent, 'note', content);
  const group = (label: string, icon: string, indexes: number[], imports: Import[] = []): TreeNode[] => {
    const symbols = indexes.map((index) => file.all[index]);
    const count = symbols.length + imports.length;
    const item = { label, description: String(count), iconPath: themeIcon(icon), startsExpanded: true };
    const children = (node: TreeNode): TreeNode[] => [
      ...links(node, symbols),
      ...imports.map((statement, index) => noteNode(node, `import ${index}`, importNote(statement, file))),
    ];
    return count > 0 ? [branchNode(parent, label, item, display, children)] : [];
  };

  try {
    const { uses, usedBy, imports, incomplete } = await file.dependencies(symbol);
    const nodes = [...group('Uses', 'arrow-right', uses, imports), ...group('Used by', 'arrow-left', usedBy)];
    if (incomplete) return [...nodes, note({ label: 'Too large to search in full', icon: 'warning' })];
    const detail = 'It uses nothing in this file, and nothing in this file uses it.';
    return nodes.length > 0 ? nodes : [note({ label: 'No links in this file', icon: 'dash', detail })];
  } catch (error) {
    return [note({ label: forPeople(error), icon: 'error' })];
  }
}

function importNote({ names, source, start, end }: Import, { uri, lines }: FileSymbols): Note {
  const detail = ellipsize(lines.text.slice(start, end), 400);
  const command = openCommand(uri, new vscode.Position(lines.lineAt(start) - 1, 0));
  return { label: names.join(', '), description: `from ${source}`, icon: 'package', detail, command };
}
