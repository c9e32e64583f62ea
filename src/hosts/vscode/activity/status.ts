import * as vscode from 'vscode';
import { formatCount } from '../../../text/strings';
import { roughly } from '../wording';
import type { Savings } from './savings';

const SETTING = 'keyhole.statusBar';

/** The estimated total. It appears with the agent's first read. */
export class SavingsStatus implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('savings', vscode.StatusBarAlignment.Right);
  private readonly listener = vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration(SETTING)) this.update();
  });

  constructor(private readonly savings: () => Savings) {
    this.item.name = 'Keyhole Savings';
    this.item.command = 'keyhole.activity.focus';
  }

  update(): void {
    const { saved, returned, whole } = this.savings();
    if (whole === 0 || !vscode.workspace.getConfiguration().get(SETTING, true)) return this.item.hide();
    this.item.text = `$(key) ${roughly(Math.abs(saved))} tokens ${saved < 0 ? 'extra' : 'saved'} (est.)`;
    this.item.tooltip = [
      'Keyhole: an estimate against whole-file reads.',
      `The agent's reads returned ~${formatCount(returned)} tokens.`,
      `The same files, read whole once per revision, hold ~${formatCount(whole)}.`,
    ].join('\n');
    this.item.show();
  }

  dispose(): void {
    this.listener.dispose();
    this.item.dispose();
  }
}
