import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { SetupError, spawnArguments, waitFor } from '../system.mjs';

const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** A program that logs to a file, and that ends with all its children when this script does. */
export class Background {
  #child;
  #log;
  #name;
  #hasExited = false;

  constructor(command, args, { log, env }) {
    this.#log = log;
    this.#name = path.basename(log, '.log');
    const file = fs.openSync(log, 'w');
    const options = { env, stdio: ['ignore', file, file], detached: HAS_PROCESS_GROUPS };
    this.#child = spawn(...spawnArguments(command, args, options));
    fs.closeSync(file);
    process.prependListener('exit', this.#kill);
    this.exited = new Promise((resolve) => {
      this.#child.on('exit', (code) => resolve(code ?? 1));
      this.#child.on('error', (error) => {
        fs.appendFileSync(log, error.message);
        resolve(1);
      });
    }).finally(() => {
      this.#hasExited = true;
      this.#kill();
    });
  }

  output() {
    return fs.readFileSync(this.#log, 'utf8');
  }

  /** Waits until the program prints `pattern`, and returns its first group. */
  printed(pattern) {
    return waitFor(`${this.#name} to start`, () => {
      if (this.#hasExited) throw new SetupError(`${this.#name} ended early:\n${this.output()}`);
      return pattern.exec(this.output())?.[1];
    });
  }

  async stop() {
    if (!this.#hasExited) this.#kill();
    await this.exited;
  }

  #kill = () => {
    process.off('exit', this.#kill);
    try {
      process.kill(HAS_PROCESS_GROUPS ? -this.#child.pid : this.#child.pid, 'SIGKILL');
    } catch {
      // It has already gone.
    }
  };
}
