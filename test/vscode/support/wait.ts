import { setTimeout as sleep } from 'node:timers/promises';

export const PATIENCE_MS = 45_000;

/** Polls until `probe` gives something truthy, and returns that. */
export async function until(what, probe) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(25)) {
    const found = await probe();
    if (found) return found;
  }
  throw new Error(`Gave up waiting until ${what}.`);
}
