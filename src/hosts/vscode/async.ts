import type * as vscode from 'vscode';

export interface Debounced {
  schedule(): void;
  dispose(): void;
}

/** Runs `task` once calls to `schedule` have paused for `milliseconds`. */
export function debounced(milliseconds: number, task: () => void): Debounced {
  let timer: NodeJS.Timeout | undefined;
  return {
    schedule() {
      clearTimeout(timer);
      timer = setTimeout(task, milliseconds);
    },
    dispose: () => clearTimeout(timer),
  };
}

export async function withSignal<T>(
  token: vscode.CancellationToken,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  const subscription = token.onCancellationRequested(() => controller.abort());
  if (token.isCancellationRequested) controller.abort();
  try {
    return await work(controller.signal);
  } finally {
    subscription.dispose();
  }
}
