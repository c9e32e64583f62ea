import { cancelled, throwIfCancelled } from './errors';

/** Runs the tasks of one key in order of arrival, one at a time. */
export class KeyedQueue {
  private readonly tails = new Map<string, Promise<unknown>>();

  /** A task that is cancelled while it waits is rejected at once, and never starts. */
  run<T>(key: string, task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(cancelled());
      signal?.addEventListener('abort', giveUp);
      const tail: Promise<unknown> = (this.tails.get(key) ?? Promise.resolve())
        .then(() => {
          signal?.removeEventListener('abort', giveUp);
          throwIfCancelled(signal);
          return task();
        })
        .then(resolve, reject)
        .then(() => this.tails.get(key) === tail && this.tails.delete(key));
      this.tails.set(key, tail);
    });
  }
}
