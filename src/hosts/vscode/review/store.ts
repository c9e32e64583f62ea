import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { revisionOf } from '../../../text/snapshot';

const FORMAT = 1;
const DELAY_MS = 300;
const ENTRY = /^(\d+) (\w+)\n(.*)$/s;

/**
 * JSON values by name, each in a file of its own: a line with the format and a checksum, then the value. An entry that
 * is damaged, or of another format, is dropped, and costs nothing else.
 */
export class Store {
  private readonly unsaved = new Map<string, () => unknown>();
  private timer?: NodeJS.Timeout;

  /** @param folder absent in a window that has no workspace, where nothing is stored */
  constructor(
    private readonly folder: string | undefined,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** The entries whose names start with `prefix`. */
  read<Value>(prefix: string): Map<string, Value> {
    const entries = new Map<string, Value>();
    for (const name of this.names().filter((name) => name.startsWith(prefix))) {
      try {
        const [, format, checksum, json] = ENTRY.exec(readFileSync(this.pathOf(name), 'utf8')) ?? [];
        if (Number(format) !== FORMAT || checksum !== revisionOf(json)) throw new Error(`${name} is not readable.`);
        entries.set(name, JSON.parse(json) as Value);
      } catch (error) {
        this.onError(error);
        this.write(name, () => undefined);
      }
    }
    return entries;
  }

  /** Writes the value as it is a moment from now. `undefined` removes the entry. */
  write(name: string, value: () => unknown): void {
    this.unsaved.set(name, value);
    this.timer ??= setTimeout(() => this.flush(), DELAY_MS);
  }

  /** Synchronous, since the window may be closing. */
  flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const [name, value] of this.folder ? this.unsaved : []) {
      try {
        const json = JSON.stringify(value()) as string | undefined;
        if (json === undefined) rmSync(this.pathOf(name), { force: true, recursive: true });
        else this.replace(name, `${FORMAT} ${revisionOf(json)}\n${json}`);
      } catch (error) {
        this.onError(error);
      }
    }
    this.unsaved.clear();
  }

  dispose(): void {
    this.flush();
  }

  private replace(name: string, content: string): void {
    const temporary = this.pathOf('writing');
    // The entries hold the text of the user's files.
    mkdirSync(this.pathOf(''), { recursive: true, mode: 0o700 });
    writeFileSync(temporary, content, { mode: 0o600 });
    renameSync(temporary, this.pathOf(name));
  }

  private names(): string[] {
    try {
      return this.folder ? readdirSync(this.folder) : [];
    } catch {
      return [];
    }
  }

  private pathOf(name: string): string {
    return join(this.folder as string, name);
  }
}
