import { readFileSync } from 'node:fs';
import path from 'node:path';
import { parsePrism } from '@ruby/prism/src/parsePrism.js';
import { type Checker, offsetOfByte, type Subject } from '../checker';

/** Prism is given UTF-8 whatever the file's magic comment says. */
const ENCODING = /multibyte|encoding/i;
const MOST_ERRORS = 100;

let prism: WebAssembly.Exports | undefined;

export function checkerFor({ distDir }: Subject): Checker {
  const exports = (prism ??= load(distDir));
  const ruby = (text: string): ReturnType<Checker['dialects'][0]> => {
    // Given a string in place of bytes, Prism reads a NUL, takes it for the end, and finds no error.
    const bytes = Buffer.from(text);
    return parsePrism(exports, bytes)
      .errors.filter(({ message }) => !ENCODING.test(message))
      .slice(0, MOST_ERRORS)
      .map(({ message, location }) => ({ offset: offsetOfByte(bytes, location.startOffset), message }));
  };
  return { dialects: [ruby], filler: '0' };
}

/** Parsing needs nothing of the system, and Node's own WASI prints a warning, so every call is "not supported". */
function load(distDir: string): WebAssembly.Exports {
  const ENOSYS = 52;
  const module = new WebAssembly.Module(readFileSync(path.join(distDir, 'prism.wasm')));
  const calls = Object.fromEntries(WebAssembly.Module.imports(module).map(({ name }) => [name, () => ENOSYS]));
  const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: calls });
  (exports._initialize as () => void)();
  return exports;
}
