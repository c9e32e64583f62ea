import * as vscode from 'vscode';
import { afterTest } from '../support';
import { MemoryFiles } from '../support/memory-files';

let schemesMade = 0;

/** Counts its reads, and can keep them waiting. */
class SlowFiles extends MemoryFiles {
  reads = 0;
  #held;

  /** Returns the function that lets them through. */
  holdReads() {
    let release;
    this.#held = new Promise((resolve) => (release = resolve));
    afterTest(release);
    return release;
  }

  async readFile(uri) {
    this.reads++;
    await this.#held;
    return super.readFile(uri);
  }
}

/** Opens `slow.ts`, which lies on a file system of its own. */
export async function openSlowFile(content) {
  const files = new SlowFiles(`slow${++schemesMade}`);
  const registration = vscode.workspace.registerFileSystemProvider(files.root.scheme, files);
  afterTest(() => registration.dispose());
  const editor = await vscode.window.showTextDocument(files.put('slow.ts', content), { preview: false });
  return Object.assign(files, { editor });
}
