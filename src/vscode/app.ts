import * as vscode from 'vscode';
import { Revisions } from '../core/text/revisions';
import { WorkerAnalyzer } from '../node/workers/analyzer';
import { Activity } from './activity/activity';
import { commandRunner } from './commands';
import { ReplyDocuments } from './replies/documents';
import { Pins } from './skeleton/pins';
import { SkeletonView } from './skeleton/view';
import type { FileSystem, Tree } from './stubs';
import { ChatTools } from './tools/chat-tools';
import { EditorWorkspace } from './workspace/editor-workspace';

export interface App {
  tools: ChatTools;
  skeleton: SkeletonView;
  activity: Activity;
  replies: ReplyDocuments;
  runCommand(id: string, args: unknown[]): Promise<void>;
}

/** The view reads a file after every pause in typing, which would push the agent's revisions out of their cache. */
class NoRevisions extends Revisions {
  override remember(): void {}
}

export function createApp(
  context: vscode.ExtensionContext,
  stubs: { skeleton: Tree; activity: Tree; replies: FileSystem },
): App {
  const log = vscode.window.createOutputChannel('Keyhole', { log: true });
  const analyzer = new WorkerAnalyzer(context.asAbsolutePath('dist'));
  const services = { workspace: new EditorWorkspace(), analyzer, revisions: new Revisions() };
  const forViews = { ...services, revisions: new NoRevisions() };

  const tools = new ChatTools(services, log);
  const pins = new Pins(context.workspaceState);
  const skeleton = new SkeletonView(stubs.skeleton, forViews, pins, log);
  const activity = new Activity(stubs.activity, tools.onDidFinishCall);
  const replies = new ReplyDocuments(stubs.replies, forViews);
  context.subscriptions.push(log, tools, pins, skeleton, activity, replies, analyzer);
  const runCommand = commandRunner({ services, log, pins, skeleton, activity, replies });
  return { tools, skeleton, activity, replies, runCommand };
}
