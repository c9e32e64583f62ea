import * as vscode from 'vscode';
import { toolNamed } from '../../../tools';
import { parseInput } from '../../../tools/arguments/parse';
import { editTool } from '../../../tools/edit/tool';
import { type Outcome, runTool, startCall } from '../../../tools/run';
import type { Services, Tool } from '../../../tools/tool';
import { withSignal } from '../cancellation';
import { escapeMarkdown } from '../markdown';
import { Confirmations } from './confirmations';
import { toParts } from './parts';

export interface FinishedCall {
  tool: Tool;
  input: unknown;
  outcome: Outcome;
}

/** The tools as `vscode.lm` calls them. */
export class ChatTools implements vscode.Disposable {
  private readonly finished = new vscode.EventEmitter<FinishedCall>();
  private readonly confirmations = new Confirmations();
  readonly onDidFinishCall = this.finished.event;

  constructor(
    private readonly services: Services,
    private readonly log: vscode.LogOutputChannel,
  ) {}

  /** Never fails: bad input is reported by `invoke`, where the model sees it. */
  prepare(
    name: string,
    { input }: vscode.LanguageModelToolInvocationPrepareOptions<unknown>,
    token: vscode.CancellationToken,
  ): Promise<vscode.PreparedToolInvocation> {
    const tool = toolNamed(name);
    return withSignal(token, async (signal) => ({
      invocationMessage: new vscode.MarkdownString(escapeMarkdown(activityOf(tool, input))),
      confirmationMessages:
        tool === editTool ? await this.confirmations.prepare(input, startCall(this.services, { signal })) : undefined,
    }));
  }

  async invoke(
    name: string,
    { input, tokenizationOptions, toolInvocationToken }: vscode.LanguageModelToolInvocationOptions<unknown>,
    token: vscode.CancellationToken,
  ): Promise<vscode.LanguageModelToolResult> {
    const tool = toolNamed(name);
    const outcome = await withSignal(token, (signal) =>
      runTool(tool, input, this.services, {
        signal,
        tokenBudget: tokenizationOptions?.tokenBudget,
        spills: toolInvocationToken !== undefined && !tokenizationOptions,
        approve: tool === editTool ? this.confirmations.approver(input, this.services.workspace.settings()) : undefined,
      }),
    );
    this.finished.fire({ tool, input, outcome });

    const { error, isJson, text } = outcome;
    if (error?.code === 'cancelled') throw new vscode.CancellationError();
    if (error?.code === 'internal') this.log.error(`${name}:`, error.cause ?? error);
    // The rest of a message may be file text.
    else if (error) this.log.warn(`${name}: ${error.code}: ${error.message.split('\n', 1)[0]}`);
    if (error && !isJson) throw new Error(text);
    return new vscode.LanguageModelToolResult(toParts(text).map((part) => new vscode.LanguageModelTextPart(part)));
  }

  dispose(): void {
    this.finished.dispose();
  }
}

/** A plain line about a call, such as "Reading Cart.add in cart.ts". */
export function activityOf(tool: Tool, given: unknown): string {
  try {
    const input = parseInput(tool.input, given, new Set());
    return tool.activity(input, String(input.path).split(/[/\\]/).at(-1) ?? '');
  } catch {
    return tool.title;
  }
}
