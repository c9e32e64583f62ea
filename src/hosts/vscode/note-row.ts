import * as vscode from 'vscode';
import { escapeLines } from './markdown';
import type { Row } from './stubs';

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
export function noteRow(parent: Row, key: string, { label, icon, description, detail, command }: Note): Row {
  return {
    id: `${parent.id}/${key}`,
    parent,
    item: () => ({ label, description, command, iconPath: themeIcon(icon) }),
    tooltip: () => new vscode.MarkdownString(escapeLines(detail ?? label)),
  };
}
