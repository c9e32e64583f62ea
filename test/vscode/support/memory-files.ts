import * as vscode from 'vscode';

const { File, Directory } = vscode.FileType;

function refuse(uri) {
  throw vscode.FileSystemError.NoPermissions(uri);
}

/** A flat virtual file system. `beforeWrite` lets a test fail or disturb a save. */
export class MemoryFiles {
  #files = new Map();
  #changes = new vscode.EventEmitter();
  #clock = Date.now();
  onDidChangeFile = this.#changes.event;
  beforeWrite = undefined;

  constructor(scheme) {
    this.root = vscode.Uri.from({ scheme, path: '/' });
  }

  /** Writes without telling VS Code, as a remote store that sends no events would. */
  put(name, content, permissions) {
    this.#files.set(`/${name}`, { bytes: Buffer.from(content), mtime: ++this.#clock, permissions });
    return vscode.Uri.joinPath(this.root, name);
  }

  text(name) {
    return this.#files.get(`/${name}`)?.bytes.toString();
  }

  stat(uri) {
    if (uri.path === '/') return { type: Directory, ctime: 0, mtime: 0, size: 0 };
    const { bytes, mtime, permissions } = this.#entry(uri);
    return { type: File, ctime: 0, mtime, size: bytes.length, permissions };
  }

  readDirectory() {
    return [...this.#files.keys()].map((path) => [path.slice(1), File]);
  }

  readFile(uri) {
    return this.#entry(uri).bytes;
  }

  async writeFile(uri, bytes) {
    await this.beforeWrite?.(uri);
    this.put(uri.path.slice(1), bytes);
    this.#changes.fire([{ type: vscode.FileChangeType.Changed, uri }]);
  }

  createDirectory = refuse;
  delete = refuse;
  rename = refuse;

  watch() {
    return new vscode.Disposable(() => {});
  }

  #entry(uri) {
    if (!this.#files.has(uri.path)) throw vscode.FileSystemError.FileNotFound(uri);
    return this.#files.get(uri.path);
  }
}
