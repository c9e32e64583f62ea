import * as vscode from 'vscode';
import { Revisions } from '../core/text/revisions';
import { WorkerAnalyzer } from '../node/workers/analyzer';
import type { Services } from '../tools/tool';
import { ChatTools } from './tools/chat-tools';
import { EditorWorkspace } from './workspace/editor-workspace';

export interface App {
  services: Services;
  tools: ChatTools;
}

export function createApp(context: vscode.ExtensionContext): App {
  const log = vscode.window.createOutputChannel('Keyhole', { log: true });
  const analyzer = new WorkerAnalyzer(context.asAbsolutePath('dist'));
  const services = { workspace: new EditorWorkspace(), analyzer, revisions: new Revisions() };
  const tools = new ChatTools(services, log);
  context.subscriptions.push(log, tools, analyzer);
  return { services, tools };
}
