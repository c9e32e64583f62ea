import { once } from 'node:events';
import * as vscode from 'vscode';
import { cancelled } from '../../../base/errors';
import { breakLinks, escapeIcons } from '../wording';

const QUICK_MS = 500;
const CONFIRMATION_MS = 5000;

/** Something that a command cannot do as things stand. It is no fault, so it is told calmly and not logged. */
export class Notice extends Error {}

/** Work that is not over at once shows its progress, with a button that cancels it. */
export async function runWithProgress<T>(title: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const working = work(controller.signal);
  const options = { location: vscode.ProgressLocation.Notification, title: breakLinks(title), cancellable: true };
  const timer = setTimeout(() => {
    void vscode.window.withProgress(options, (_, token) => {
      token.onCancellationRequested(() => controller.abort());
      return Promise.allSettled([working]);
    });
  }, QUICK_MS);
  try {
    return await working;
  } finally {
    clearTimeout(timer);
  }
}

/** The same for work that changes nothing, which need not be waited for once it is cancelled. */
export function readWithProgress<T>(title: string, read: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return runWithProgress(title, (signal) => {
    const givingUp = once(signal, 'abort').then(() => Promise.reject(cancelled()));
    return Promise.race([read(signal), givingUp]);
  });
}

/** Says that something worked, without a notification to dismiss. */
export function showDone(text: string): void {
  vscode.window.setStatusBarMessage(`$(check) ${escapeIcons(text)}`, CONFIRMATION_MS);
}
