import * as vscode from 'vscode';
import { escapeIcons } from '../wording';

const QUICK_MS = 500;

/**
 * Shows in the status bar what slow work reports. The stable API has no way to report into the chat, whose Stop button
 * cancels the call.
 */
export function withLateProgress<T>(work: (report: (message: string) => void) => Promise<T>): Promise<T> {
  let latest: string | undefined;
  let isSlow = false;
  let shown: vscode.Progress<{ message: string }> | undefined;
  const show = (): void => {
    if (!isSlow || latest === undefined) return;
    if (!shown) {
      void vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: 'Keyhole' }, (progress) => {
        shown = progress;
        return Promise.allSettled([working]);
      });
    }
    shown?.report({ message: escapeIcons(latest) });
  };
  const timer = setTimeout(() => {
    isSlow = true;
    show();
  }, QUICK_MS);
  const working = work((message) => {
    latest = message;
    show();
  });
  return working.finally(() => clearTimeout(timer));
}
