import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const CACHE = path.join(ROOT, '.cache');
export const VSIX = path.join(ROOT, 'keyhole.vsix');
export const SAMPLE = path.join(ROOT, 'media', 'sample');
export const IS_ROOT_USER = process.getuid?.() === 0;

/** A failure whose message says it all, so it is shown without a stack. */
export class SetupError extends Error {}

export const say = (message) => console.log(`keyhole: ${message}`);

/** Runs a script's body and exits with the code that it returns. */
export async function main(body) {
  // Leaving through process.exit lets the exit handlers stop what was started.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(130));
  try {
    process.exit((await body()) ?? 0);
  } catch (error) {
    const isExpected = error instanceof SetupError || error.code?.startsWith?.('ERR_PARSE_ARGS');
    console.error(isExpected ? `keyhole: ${error.message}` : error);
    process.exit(1);
  }
}

/** On Windows, npm and VS Code's command line are batch files, which only a shell can start. */
export function spawnArguments(command, args, options) {
  const shell = process.platform === 'win32' && !command.endsWith('.exe');
  const quote = (word) => (shell && word.includes(' ') ? `"${word}"` : word);
  return [quote(command), args.map(quote), { ...options, shell }];
}

export function run(command, args, options) {
  const { status } = spawnSync(...spawnArguments(command, args, { cwd: ROOT, stdio: 'inherit', ...options }));
  if (status !== 0) throw new SetupError(`"${[command, ...args].join(' ')}" failed.`);
}

/** The full path of the first of these programs that is on PATH. */
export function findOnPath(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const suffixes = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => suffixes.map((suffix) => path.join(folder, name + suffix))))
    .find(isFile);
}

export const isFile = (file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;

export const hasDisplay = () =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

export const withOnPath = (folder) => `${folder}${path.delimiter}${process.env.PATH}`;

export function writeJson(file, value) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** Polls until `probe` returns something, and returns that. */
export async function waitFor(what, probe, seconds = 180) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(50)) {
    const found = probe();
    if (found) return found;
  }
  throw new SetupError(`Gave up waiting for ${what} after ${seconds} s.`);
}
