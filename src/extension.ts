import * as vscode from 'vscode';
import type { App } from './vscode/app';

/** Only registers. The app is a bundle of its own, loaded on first use, so that activation costs next to nothing. */
export function activate(context: vscode.ExtensionContext): void {
  let loading: Promise<App> | undefined;
  const app = (): Promise<App> => (loading ??= import('./vscode/app').then(({ createApp }) => createApp(context)));

  const { contributes } = context.extension.packageJSON as { contributes: { languageModelTools: { name: string }[] } };
  for (const { name } of contributes.languageModelTools) {
    context.subscriptions.push(
      vscode.lm.registerTool(name, {
        prepareInvocation: async (options, token) => (await app()).tools.prepare(name, options, token),
        invoke: async (options, token) => (await app()).tools.invoke(name, options, token),
      }),
    );
  }
}
