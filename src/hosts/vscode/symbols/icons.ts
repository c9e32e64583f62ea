import * as vscode from 'vscode';
import type { Definition } from '../../../outline/model';

/** Each kind's codicon, less `symbol-`: its own, or the one that its language's server shows in Outline. */
const ICONS = new Map([
  ['call', 'event'],
  ['class', 'class'],
  ['enum', 'enum'],
  ['field', 'field'],
  ['function', 'function'],
  ['heading', 'string'],
  ['impl', 'object'],
  ['interface', 'interface'],
  ['key', 'key'],
  ['macro', 'constant'],
  ['method', 'method'],
  ['module', 'module'],
  ['namespace', 'namespace'],
  ['property', 'property'],
  ['struct', 'struct'],
  ['trait', 'interface'],
  ['type', 'type-parameter'],
  ['variable', 'variable'],
]);

/** Where the theme's colour is not named as the icon is. */
const COLORS = new Map([
  ['enum', 'enumerator'],
  ['type-parameter', 'typeParameter'],
]);

/** A tree draws a symbol icon grey unless it is given Outline's colour. Kinds are an open set. */
export function iconOf({ kind }: Pick<Definition, 'kind'>): vscode.ThemeIcon {
  const name = ICONS.get(kind) ?? 'object';
  return new vscode.ThemeIcon(
    `symbol-${name}`,
    new vscode.ThemeColor(`symbolIcon.${COLORS.get(name) ?? name}Foreground`),
  );
}
