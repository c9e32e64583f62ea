import type * as vscode from 'vscode';
import type { Services } from '../../../tools/tool';
import { Activity } from '../activity/activity';
import { editIdOf } from '../activity/diffs';
import * as reviewing from '../commands/reviewing';
import type { FileSystem, TextFiles } from '../stubs';
import { ChatTools } from '../tools/chat-tools';
import type { Tree, TreeNode } from '../tree';

/** The agent's side of the extension: its tools, the list of its calls, and the review of its edits. */
export interface Review {
  tools: ChatTools;
  roots(): Promise<TreeNode[]>;
  diffs: TextFiles;
  /** By id, without `keyhole.`. */
  commands: Record<string, (target?: unknown) => void | Promise<void>>;
}

export function createReview(
  context: vscode.ExtensionContext,
  services: Services,
  log: vscode.LogOutputChannel,
  stubs: { activity: Tree; diffs: FileSystem },
): Review {
  const tools = new ChatTools(services, log);
  const activity = new Activity(stubs.activity, tools.onDidFinishCall);
  context.subscriptions.push(tools, activity);
  const own = { activity, services, log };
  const sideOf = (uri: vscode.Uri): string =>
    activity.history.find(editIdOf(uri))?.change[uri.query.startsWith('before') ? 'before' : 'after'].text ?? '';
  return {
    tools,
    roots: () => Promise.resolve(activity.roots()),
    diffs: { read: (uri) => Promise.resolve(sideOf(uri)), watch: () => ({ dispose() {} }) },
    commands: Object.fromEntries(
      Object.entries(reviewing).map(([id, command]) => [id, (target?: unknown) => command(own, target)]),
    ),
  };
}
