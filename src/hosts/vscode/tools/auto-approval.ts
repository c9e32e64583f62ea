import { homedir } from 'node:os';
import picomatch from 'picomatch';
import * as vscode from 'vscode';
import type { Settings } from '../../../workspace/settings';
import type { FileRef } from '../../../workspace/workspace';

type Rules = Record<string, unknown>;

/** Files that tell the editor or an agent what to run, or what not to ask. */
const PROTECTED = [
  '**/.vscode/*.json',
  '**/*.code-workspace',
  '**/.mcp.json',
  '**/.npmrc',
  '**/.{github,claude,codex}/{agents,hooks}/**',
  '**/.claude/settings{,.local}.json',
  '**/.codex/{config.toml,hooks.json}',
];

export function needsConfirmation(file: FileRef, { edits }: Settings): boolean {
  return edits !== 'auto' || !file.insideWorkspace || isProtected(file) || !namesOf(file).every(isAutoApproved);
}

/** Whether no setting and no earlier answer can approve an edit of the file. */
export function isProtected(file: FileRef): boolean {
  return namesOf(file).some((uri) => isHomeDotfile(uri) || [...PROTECTED, ...hookGlobs(uri)].some(matcherOf(uri)));
}

/** A link must not lend a file a harmless name. */
function namesOf({ uri, key }: FileRef): vscode.Uri[] {
  return [uri, key].map((name) => vscode.Uri.parse(name));
}

function matcherOf(uri: vscode.Uri): (glob: string) => boolean {
  const paths = [uri.path, vscode.workspace.asRelativePath(uri, false)];
  return (glob) => glob !== '' && paths.some((path) => picomatch.isMatch(path, glob, { dot: true, nocase: true }));
}

function isHomeDotfile({ path }: vscode.Uri): boolean {
  const home = vscode.Uri.file(homedir()).path.replace(/\/$/, '');
  return path.toLowerCase().startsWith(`${home.toLowerCase()}/.`);
}

/** Each location is a file, or a folder of JSON files. */
function hookGlobs(uri: vscode.Uri): string[] {
  const locations = vscode.workspace.getConfiguration('chat', uri).get<Rules>('hookFilesLocations') ?? {};
  return Object.keys(locations)
    .map((location) => `**/${location.replace(/^(~|\.)?\/|\/$/g, '')}`)
    .flatMap((glob) => [glob, `${glob}/*.json`]);
}

/** As in Copilot's own edit tools, the last glob that matches decides. A workspace's rules may only tighten the user's. */
function isAutoApproved(uri: vscode.Uri): boolean {
  const settings = vscode.workspace.getConfiguration('chat.tools.edits', uri);
  const { defaultValue, globalValue } = settings.inspect<Rules>('autoApprove') ?? {};
  const matches = matcherOf(uri);
  return [{ ...defaultValue, ...globalValue }, settings.get<Rules>('autoApprove') ?? {}].every(
    (rules) => Object.entries(rules).findLast(([glob]) => matches(glob))?.[1] !== false,
  );
}
