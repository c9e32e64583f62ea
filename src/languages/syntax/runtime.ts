import { existsSync, readFileSync } from 'node:fs';
import * as treeSitter from 'web-tree-sitter';

/** The little that is used of tree-sitter's WebAssembly module. */
interface Runtime {
  locateFile: () => string;
  HEAPU8: Uint8Array;
  _malloc: (bytes: number) => number;
  _ts_query_new: (language: number) => number;
}

/** What `scripts/compile-queries.mjs` saves: a compiled query's memory, and the offsets of the addresses in it. */
interface QueryImage {
  memory: string;
  pointers: number[];
  languageAt: number;
}

/** Emscripten turns the options that it first gets into the module itself. */
const runtime = {} as Runtime;
let started: Promise<void> | undefined;

export async function loadLanguage(runtimeFile: string, grammarFile: string): Promise<treeSitter.Language> {
  await (started ??= treeSitter.Parser.init(Object.assign(runtime, { locateFile: () => runtimeFile })));
  return treeSitter.Language.load(readFileSync(grammarFile));
}

/** The query in `file`, from the image that the build compiled. It lasts as long as the thread: never delete it. */
export function loadQuery(language: treeSitter.Language, file: string): treeSitter.Query {
  const { _malloc: allocate, _ts_query_new: compile } = runtime;
  // Where other code started tree-sitter first, as a benchmark does, its memory is out of reach.
  if (!allocate || !existsSync(`${file}.json`)) return new treeSitter.Query(language, readFileSync(file, 'utf8'));

  const { memory, pointers, languageAt } = JSON.parse(readFileSync(`${file}.json`, 'utf8')) as QueryImage;
  const bytes = Buffer.from(memory, 'base64');
  const address = allocate(bytes.length);
  for (const at of pointers) bytes.writeUInt32LE(bytes.readUInt32LE(at) + address, at);
  // The constructor compiles, then reads the captures and predicates from the result. It gets the image instead.
  runtime._ts_query_new = (languageAddress) => {
    bytes.writeUInt32LE(languageAddress, languageAt);
    runtime.HEAPU8.set(bytes, address);
    return address;
  };
  try {
    return new treeSitter.Query(language, '');
  } finally {
    runtime._ts_query_new = compile;
  }
}
