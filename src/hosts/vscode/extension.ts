import * as vscode from 'vscode';
import type { App } from './app';
import { lazyFileSystem, lazyTree, REPLY_SCHEME } from './stubs';

interface Manifest {
  contributes: { languageModelTools: { name: string }[]; commands: { command: string }[] };
}

/** Only registers. The app is a bundle of its own, loaded on first use, so that activation costs next to nothing. */
export function activate(context: vscode.ExtensionContext): void {
  let loading: Promise<App> | undefined;
  const app = (): Promise<App> =>
    (loading ??= import('./app').then(({ createApp }) => createApp(context, { skeleton, activity, replies })));

  const skeleton = lazyTree('keyhole.skeleton', async () => (await app()).skeleton.roots());
  const activity = lazyTree('keyhole.activity', async () => (await app()).activity.roots());
  const replies = lazyFileSystem(REPLY_SCHEME, async () => (await app()).replies);
  const { languageModelTools, commands } = (context.extension.packageJSON as Manifest).contributes;
  context.subscriptions.push(
    skeleton,
    activity,
    replies,
    ...languageModelTools.map(({ name }) =>
      vscode.lm.registerTool(name, {
        prepareInvocation: async (options, token) => (await app()).tools.prepare(name, options, token),
        invoke: async (options, token) => (await app()).tools.invoke(name, options, token),
      }),
    ),
    ...commands.map(({ command }) =>
      vscode.commands.registerCommand(command, async (...args: unknown[]) => (await app()).runCommand(command, args)),
    ),
  );
}
