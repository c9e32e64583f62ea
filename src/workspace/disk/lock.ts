import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, rmdir, stat, unlink, utimes } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import nodePath from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { KeyholeError, throwIfCancelled } from '../../base/errors';
import { codeOf, retryWhileHeld } from './errors';

const HEARTBEAT_MS = 1000;
/** A lock whose holder has been silent this long was left by a process that died. */
const ABANDONED_MS = 8000;
const PATIENCE_MS = 60_000;

const ignore = (): undefined => undefined;

/** How the paths of a file's lock and temporary files begin. */
export function tempPrefixOf(path: string): string {
  return nodePath.join(nodePath.dirname(path), nameFor(nodePath.basename(path)));
}

function nameFor(text: string): string {
  return `.keyhole-${createHash('sha1').update(text).digest('hex').slice(0, 12)}`;
}

/**
 * Keeps Keyhole processes from editing one file at once. The lock is a folder beside the file, since processes need
 * not share a temporary folder. Lock libraries hook the signals of their process, which an extension must not.
 */
export async function withLock<T>(
  path: string,
  label: string,
  task: () => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const lock =
    (await acquire(`${tempPrefixOf(path)}.lock`, label, signal)) ??
    (await acquire(nodePath.join(tmpdir(), `${nameFor(path)}.lock`), label, signal));
  // Where no lock can be made, the comparison before the write still guards the file.
  if (!lock) return task();
  const heartbeat = setInterval(() => void utimes(lock, new Date(), new Date()).catch(ignore), HEARTBEAT_MS);
  try {
    return await task();
  } finally {
    clearInterval(heartbeat);
    await retryWhileHeld(() => rmdir(lock)).catch(ignore);
  }
}

/** Gives `undefined` if no lock can be made in that folder. */
async function acquire(lock: string, label: string, signal?: AbortSignal): Promise<string | undefined> {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    throwIfCancelled(signal);
    try {
      await mkdir(lock);
      return lock;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST' && !(await takesEntries(lock))) return undefined;
    }
    if (await isAbandoned(lock)) await breakLock(lock);
    await sleep(2 + Math.random() * 20);
  }
  throw new KeyholeError(
    'write_failed',
    `Another process has been editing ${label} for a minute, so nothing was written.`,
    'Try again.',
  );
}

/**
 * On Windows, a lock that is being removed, or that a scanner holds, gives EPERM just as a read-only folder does. To
 * take that for a read-only folder would give two writers different locks, so another name is tried.
 */
async function takesEntries(lock: string): Promise<boolean> {
  const probe = `${lock}.${randomUUID()}`;
  const isMade = await retryWhileHeld(() => mkdir(probe)).then(() => true, ignore);
  if (isMade) await retryWhileHeld(() => rmdir(probe)).catch(ignore);
  return isMade ?? false;
}

async function isAbandoned(lock: string): Promise<boolean> {
  const stats = await stat(lock).catch(ignore);
  return stats !== undefined && Date.now() - stats.mtimeMs > ABANDONED_MS;
}

/** Under a lock of its own, or a second waiter could remove the fresh lock of the first. */
async function breakLock(lock: string): Promise<void> {
  const breaker = `${lock}.break`;
  const isOurs = await mkdir(breaker).then(() => true, ignore);
  if (isOurs && (await isAbandoned(lock))) {
    await removeTemps(lock);
    await rmdir(lock).catch(ignore);
  }
  if (isOurs || (await isAbandoned(breaker))) await rmdir(breaker).catch(ignore);
}

/** A process that died while it held the lock may have left a temporary file beside it. */
async function removeTemps(lock: string): Promise<void> {
  const { dir, name } = nodePath.parse(lock);
  const temps = (await readdir(dir).catch(() => [])).filter((file) => file.startsWith(name) && file.endsWith('.tmp'));
  await Promise.all(temps.map((temp) => unlink(nodePath.join(dir, temp)).catch(ignore)));
}
