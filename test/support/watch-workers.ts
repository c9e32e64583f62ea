import type { Worker } from 'node:worker_threads';

/** The worker threads that start while `work` runs. */
export async function workersStartedBy(work: () => Promise<unknown>) {
  const workers: Worker[] = [];
  const note = (worker: Worker) => workers.push(worker);
  process.on('worker', note);
  try {
    await work();
    // The event comes a tick after the start.
    await new Promise(setImmediate);
  } finally {
    process.off('worker', note);
  }
  return workers;
}
