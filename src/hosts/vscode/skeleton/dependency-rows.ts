import * as vscode from 'vscode';
import type { Import, OutlineSymbol } from '../../../outline/model';
import { ellipsize } from '../../../text/strings';
import { openCommand } from '../files';
import { noteRow } from '../note-row';
import type { Row } from '../stubs';
import { forPeople } from '../wording';
import { type List, symbolRows } from './symbol-rows';

export function dependenciesRow(parent: Row, symbol: OutlineSymbol, list: List): Row {
  const id = `${parent.id}/dependencies`;
  const row: Row = {
    id,
    parent,
    item: () => ({
      label: '',
      description: 'Uses and used by',
      tooltip: 'What it uses and what uses it, within this file',
      iconPath: new vscode.ThemeIcon('references'),
      collapsibleState: list.look.expansion(id, false),
      accessibilityInformation: { label: 'Uses and used by' },
    }),
    children: () => dependencyRows(row, symbol, list),
  };
  return row;
}

/** What `symbol` uses and what uses it, within its file. */
export async function dependencyRows(parent: Row, symbol: OutlineSymbol, list: List): Promise<Row[]> {
  const group = (label: string, icon: string, indexes: number[], imports: Import[] = []): Row[] => {
    const id = `${parent.id}/${label}`;
    const symbols = indexes.map((index) => list.file.all[index]);
    const count = symbols.length + imports.length;
    const row: Row = {
      id,
      parent,
      item: () => ({
        label,
        description: String(count),
        iconPath: new vscode.ThemeIcon(icon),
        collapsibleState: list.look.expansion(id, true),
      }),
      children: () => [
        ...symbolRows(row, symbols, { ...list, role: 'link' }),
        ...imports.map((statement, index) => importRow(row, index, statement, list)),
      ],
    };
    return count > 0 ? [row] : [];
  };

  try {
    const { uses, usedBy, imports, incomplete } = await list.file.dependencies(symbol);
    const rows = [...group('Uses', 'arrow-right', uses, imports), ...group('Used by', 'arrow-left', usedBy)];
    if (incomplete)
      return [...rows, noteRow(parent, 'note', { label: 'Too large to search in full', icon: 'warning' })];
    const detail = 'It uses nothing in this file, and nothing in this file uses it.';
    return rows.length > 0 ? rows : [noteRow(parent, 'note', { label: 'No links in this file', icon: 'dash', detail })];
  } catch (error) {
    return [noteRow(parent, 'note', { label: forPeople(error), icon: 'error' })];
  }
}

function importRow(parent: Row, index: number, { names, source, start, end }: Import, { file }: List): Row {
  return noteRow(parent, `import ${index}`, {
    label: names.join(', '),
    description: `from ${source}`,
    icon: 'package',
    detail: ellipsize(file.lines.text.slice(start, end), 400),
    command: openCommand(file.uri, new vscode.Position(file.lines.lineAt(start) - 1, 0)),
  });
}
