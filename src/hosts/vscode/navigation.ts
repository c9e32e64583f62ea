// Takes the user to a position of an outline. That of a notebook counts the lines of all its cells, and their markers.
import * as vscode from 'vscode';
import type { Lines } from '../../text/lines';
import { CELL_MARKER, isNotebookName } from '../../text/notebook';
import { openCommand, showFile } from './files';

const OPEN_CELL = 'keyhole.openCell';

/** A file, and the text that was outlined. */
interface OutlinedFile {
  uri: vscode.Uri;
  lines: Lines;
}

export function registerOpenCell(): vscode.Disposable {
  return vscode.commands.registerCommand(OPEN_CELL, showCell);
}

/** A row's click. */
export function goToCommand(file: OutlinedFile, position: vscode.Position): vscode.Command {
  const cell = cellAt(file, position);
  return cell ? { command: OPEN_CELL, title: 'Open', arguments: [file.uri, ...cell] } : openCommand(file.uri, position);
}

export async function goTo(file: OutlinedFile, position: vscode.Position): Promise<void> {
  const cell = cellAt(file, position);
  await (cell ? showCell(file.uri, ...cell) : showFile(file.uri, { selection: new vscode.Range(position, position) }));
}

/** The cell's index, and the position in it. A marker stands for the start of its cell. */
function cellAt({ uri, lines }: OutlinedFile, position: vscode.Position): [number, vscode.Position] | undefined {
  if (!isNotebookName(uri.path)) return undefined;
  for (let line = position.line + 1; line >= 1; line--) {
    const [marker] = lines.line(line).matchAll(CELL_MARKER);
    const inCell = position.line - line;
    if (marker) return [Number(marker[1]), inCell < 0 ? new vscode.Position(0, 0) : position.with(inCell)];
  }
  return undefined;
}

async function showCell(uri: vscode.Uri, index: number, position: vscode.Position): Promise<void> {
  const { document } = (await vscode.workspace.openNotebookDocument(uri)).cellAt(index);
  await vscode.commands.executeCommand('vscode.open', document.uri, {
    selection: new vscode.Range(position, position),
  });
}
