import * as vscode from 'vscode';
import { Activity } from './activity/activity';
import { commandRunner } from './commands';
import { ReplyDocuments } from './replies/documents';
import { createServices } from './services';
import { Pins } from './skeleton/pins';
import { SkeletonView } from './skeleton/view';
import type { FileSystem, Tree } from './stubs';
import { ChatTools } from './tools/chat-tools';

export interface App {
  tools: ChatTools;
  skeleton: SkeletonView;
  activity: Activity;
  replies: ReplyDocuments;
  runCommand(id: string, args: unknown[]): Promise<void>;
}

export function createApp(
  context: vscode.ExtensionContext,
  stubs: { skeleton: Tree; activity: Tree; replies: FileSystem },
): App {
  const log = vscode.window.createOutputChannel('Keyhole', { log: true });
  const { services, forViews } = createServices(context);

  const tools = new ChatTools(services, log);
  const pins = new Pins(context.workspaceState);
  const skeleton = new SkeletonView(stubs.skeleton, forViews, pins, log);
  const activity = new Activity(stubs.activity, tools.onDidFinishCall);
  const replies = new ReplyDocuments(stubs.replies, forViews);
  context.subscriptions.push(log, tools, pins, skeleton, activity, replies);
  const runCommand = commandRunner({ services, log, pins, skeleton, activity, replies });
  return { tools, skeleton, activity, replies, runCommand };
}
