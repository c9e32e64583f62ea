import * as vscode from 'vscode';
import { messageOf } from '../../../base/errors';
import { formatRange, formatRanges } from '../../../text/ranges';
import { ellipsize } from '../../../text/strings';
import { estimateTokens } from '../../../text/tokens';
import { requestedRanges } from '../../../tools/lines/request';
import { linesTool } from '../../../tools/lines/tool';
import { skeletonTool } from '../../../tools/skeleton/tool';
import { symbolTool } from '../../../tools/symbol/tool';
import { nameOf } from '../files';
import { replyUri, type Request } from '../replies/address';
import { breakLinks, roughly } from '../wording';
import type { Command, Context } from './context';
import { showDone, Notice } from './feedback';
import { replyTo, selectionIn, targetFile, targetSymbol } from './targets';

const OPEN_CHAT = 'workbench.action.chat.open';

export const showSkeleton: Command = async (context, target) => {
  await context.replies.showBeside(await skeletonDocument(context, targetFile(target)));
};

export const addSkeletonToChat: Command = async (context, target) => {
  await attach(context, await skeletonDocument(context, targetFile(target)));
};

export const copySkeleton: Command = async (context, target) => {
  const uri = targetFile(target);
  await copy(await replyTo(context, skeletonOf(uri)), `the skeleton of ${nameOf(uri)}`);
};

export const copySymbol: Command = async (context, target) => {
  const { file, symbol } = await targetSymbol(context, target);
  await copy(file.text(symbol), symbol.address);
};

export const copySymbolWithHelpers: Command = async (context, target) => {
  const { file, symbol } = await targetSymbol(context, target);
  const input = { path: file.uri.toString(), symbols: [symbol.address], helpers: 'inline' };
  await copy(await replyTo(context, { tool: symbolTool, input }), `${symbol.address} with its helpers`);
};

export const addSymbolToChat: Command = async (context, target) => {
  const { file, symbol } = await targetSymbol(context, target);
  const input = { path: file.uri.toString(), symbols: [symbol.address] };
  const title = `${nameOf(file.uri)} (${ellipsize(symbol.address, 60)})`;
  await attach(context, await documentOf(context, title, { tool: symbolTool, input }));
};

export const readLines: Command = async (context, target) => {
  const uri = targetFile(target);
  const path = uri.toString();
  const answer = await vscode.window.showInputBox({
    title: `Read lines of ${nameOf(uri)}`,
    prompt: 'One range or several, such as 10-20, 77',
    value: selectedLines(uri),
    validateInput(text) {
      try {
        return text.trim() === '' ? undefined : void requestedRanges({ path, ranges: [text] });
      } catch (error) {
        return breakLinks(messageOf(error));
      }
    },
  });
  if (!answer?.trim()) return;
  const title = `${nameOf(uri)} (lines ${formatRanges(requestedRanges({ path, ranges: [answer] }), 3)})`;
  const request = { tool: linesTool, input: { path, ranges: [answer], gutter: 'numbers' } };
  await context.replies.showBeside(await documentOf(context, title, request));
};

function selectedLines(uri: vscode.Uri): string {
  const selection = selectionIn(uri);
  if (!selection || selection.isEmpty) return '';
  const { start, end } = selection;
  return formatRange({ from: start.line + 1, to: end.character === 0 ? end.line : end.line + 1 });
}

function skeletonOf(uri: vscode.Uri): Request {
  return { tool: skeletonTool, input: { path: uri.toString() } };
}

function skeletonDocument(context: Context, uri: vscode.Uri): Promise<vscode.Uri> {
  return documentOf(context, `${nameOf(uri)} (skeleton)`, skeletonOf(uri));
}

/** Makes the call first, so that a slow one can be cancelled and one that fails opens nothing. */
async function documentOf(context: Context, title: string, request: Request): Promise<vscode.Uri> {
  await replyTo(context, request);
  return replyUri(title, request);
}

async function copy(text: string, what: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  showDone(`Copied ${ellipsize(what, 80)} (${roughly(estimateTokens(text))} tokens)`);
}

/** As an attachment it leaves the user's draft alone, and no `#` or `@` in it is read as a reference. */
async function attach({ replies }: Context, document: vscode.Uri): Promise<void> {
  const isOff = vscode.workspace.getConfiguration('chat').get('disableAIFeatures') === true;
  if (isOff || !(await vscode.commands.getCommands(true)).includes(OPEN_CHAT))
    throw new Notice('Chat is not available in this window. Use one of the Copy commands instead.');
  replies.refresh(document);
  await vscode.commands.executeCommand(OPEN_CHAT, { attachFiles: [document] });
}
