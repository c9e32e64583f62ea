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
