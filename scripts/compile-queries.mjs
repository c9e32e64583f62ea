// Compiles each query of dist/grammars and saves it as an image of tree-sitter's memory, for runtime.ts to load.
// Compiling takes up to 0.7 s a query, which every process would otherwise spend before its first skeleton.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { Language, Parser, Query } from 'web-tree-sitter';

const CACHE = '.cache/queries';
const SCRIPT = fileURLToPath(import.meta.url);
const BASELINE_ONLY = '--liftoff-only';

// `struct TSQuery` in lib/query.c of this release: 13 arrays with items of these sizes, the language, and a count.
// The fifth array holds arrays of bytes. An array is a pointer, a length and a capacity.
const RELEASE = '0.25.10';
const ITEM_BYTES = [1, 8, 1, 8, 12, 20, 6, 8, 28, 8, 2, 1, 2];
const NESTED = 4;
const ARRAY_BYTES = 12;
const LANGUAGE_AT = ITEM_BYTES.length * ARRAY_BYTES;
const QUERY_BYTES = LANGUAGE_AT + 8;

/** Copies the query at `address`, and all that it points to, into one block whose pointers are offsets. */
function imageOf(memory, address) {
  const heap = Buffer.from(memory.buffer);
  const blocks = [];
  const pointers = [];
  let length = 0;
  const copy = (from, bytes) => {
    const block = { at: length, data: Buffer.alloc(Math.ceil(bytes / 4) * 4) };
    heap.copy(block.data, 0, from, from + bytes);
    blocks.push(block.data);
    length += block.data.length;
    return block;
  };
  const follow = ({ at, data }, index, itemBytes) => {
    const field = index * ARRAY_BYTES;
    const count = data.readUInt32LE(field + 4);
    const items = copy(data.readUInt32LE(field), count * itemBytes);
    data.writeUInt32LE(items.at, field);
    data.writeUInt32LE(count, field + 8);
    pointers.push(at + field);
    return { ...items, count };
  };

  const query = copy(address, QUERY_BYTES);
  query.data.writeUInt32LE(0, LANGUAGE_AT);
  const nested = ITEM_BYTES.map((bytes, index) => follow(query, index, bytes))[NESTED];
  for (let index = 0; index < nested.count; index++) follow(nested, index, 1);
  return JSON.stringify({ languageAt: LANGUAGE_AT, pointers, memory: Buffer.concat(blocks).toString('base64') });
}

export async function compileQueries(folder) {
  const { version } = JSON.parse(readFileSync('node_modules/web-tree-sitter/package.json', 'utf8'));
  if (version !== RELEASE) throw new Error(`Check the layout in ${import.meta.url} against tree-sitter ${version}.`);
  // Emscripten fills its options in, which is the only way to its memory.
  const runtime = {};
  await Parser.init(runtime);
  mkdirSync(CACHE, { recursive: true });
  const script = readFileSync(SCRIPT);

  for (const { id, grammar } of JSON.parse(readFileSync(path.join(folder, 'index.json'), 'utf8'))) {
    if (!grammar) continue;
    const wasm = readFileSync(path.join(folder, path.basename(grammar.wasm)));
    const hash = createHash('sha1').update(script).update(wasm);
    let language;
    for (const name of readdirSync(path.join(folder, id)).filter((file) => file.endsWith('.scm'))) {
      const file = path.join(folder, id, name);
      const source = readFileSync(file, 'utf8');
      const cached = path.join(CACHE, hash.copy().update(source).digest('hex'));
      // An isolated grammar may not be loaded here, so another process fills the cache.
      if (!existsSync(cached) && grammar.isolated && !process.execArgv.includes(BASELINE_ONLY))
        execFileSync(process.execPath, [BASELINE_ONLY, SCRIPT, folder], { stdio: 'inherit' });
      if (!existsSync(cached)) {
        language ??= await Language.load(wasm);
        try {
          const address = new Query(language, source)[0];
          writeFileSync(`${cached}.${process.pid}`, imageOf(runtime.HEAPU8, address));
        } catch (cause) {
          throw new Error(`${file}: ${cause.message}`, { cause });
        }
        renameSync(`${cached}.${process.pid}`, cached);
      }
      copyFileSync(cached, `${file}.json`);
    }
  }
}

if (process.argv[1] === SCRIPT) await compileQueries(process.argv[2]);
