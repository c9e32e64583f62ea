// The benchmark's ignored folder. Two runs may share it: each item is built under a lock and marked when whole.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export const REPO = path.resolve(__dirname, '../../..');
// The `.git` keeps this repository's ignore rules from hiding a package's `dist` from a walk.
fs.mkdirSync(path.join(REPO, '.cache/bench/.git'), { recursive: true });
export const CACHE = fs.realpathSync(path.join(REPO, '.cache/bench'));

export const digest = (text: string) => createHash('sha256').update(text).digest('hex');

export function writeAtomically(file: string, text: string) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(`${file}.${process.pid}`, text);
  fs.renameSync(`${file}.${process.pid}`, file);
}

/** The folder `name`, filled by `build` the first time. Built in place, since conda environments cannot move. */
export function cachedFolder(name: string, build: (folder: string) => void) {
  const folder = path.join(CACHE, name);
  const marker = `${folder}.complete`;
  const isComplete = () => fs.existsSync(marker) && fs.existsSync(folder);
  if (isComplete()) return folder;
  fs.mkdirSync(path.dirname(folder), { recursive: true });
  withLock(`${folder}.lock`, () => {
    if (isComplete()) return;
    console.error(`Preparing ${name}`);
    for (const leftover of [marker, folder]) fs.rmSync(leftover, { recursive: true, force: true });
    fs.mkdirSync(folder);
    build(folder);
    fs.writeFileSync(marker, '');
  });
  return folder;
}

/** `compute()`, remembered on disk. `key` must hold everything that the value depends on. */
export function cachedJson<T>(name: string, key: string, compute: () => T): T {
  const file = path.join(CACHE, 'computed', `${name}-${digest(key).slice(0, 16)}.json`);
  if (!fs.existsSync(file)) writeAtomically(file, JSON.stringify(compute()));
  return JSON.parse(fs.readFileSync(file, 'utf8'));
}

function withLock(lock: string, work: () => void) {
  while (!tryLock(lock)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 500);
  try {
    work();
  } finally {
    fs.rmSync(lock, { force: true });
  }
}

/** A symbolic link is made, and given the owner's process id, in one step. */
function tryLock(lock: string) {
  try {
    fs.symlinkSync(String(process.pid), lock);
    return true;
  } catch (error) {
    if (error.code !== 'EEXIST') throw error;
  }
  try {
    process.kill(Number(fs.readlinkSync(lock)), 0);
  } catch (error) {
    if (error.code === 'ESRCH') fs.rmSync(lock, { force: true });
  }
  return false;
}
