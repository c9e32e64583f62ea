// The TypeScript and JavaScript corpus: large files of well-known packages, in several styles.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { npmFiles } from './packages';
import { label, loadSource, type Source } from './source';

const under = (folder: string, files: string) => files.split(' ').map((file) => `${folder}/${file}`);

const FILES = {
  'rxjs@7.8.1': under('src/internal', 'Observable.ts ajax/ajax.ts testing/TestScheduler.ts types.ts'),
  'zod@3.25.76': under(
    'src',
    'v3/types.ts v3/ZodError.ts v4/core/schemas.ts v4/core/util.ts v4/core/to-json-schema.ts',
  ),
  'effect@3.10.0': under('src', 'Option.ts Duration.ts internal/fiberRuntime.ts'),
  'three@0.170.0': under(
    'src',
    'renderers/WebGLRenderer.js renderers/webgl/WebGLTextures.js math/Vector3.js core/Object3D.js',
  ),
  'express@4.21.2': under('lib', 'response.js application.js router/index.js'),
  'lodash@4.17.21': ['lodash.js'],
  'jquery@3.7.1': ['dist/jquery.js'],
  'ws@8.18.0': ['lib/websocket.js'],
  'commander@12.1.0': ['lib/command.js'],
};

export const corpus = () =>
  Object.entries(FILES).flatMap(([spec, files]) => files.map((file) => loadSource(npmFiles(spec), file)));

export const giant = () => loadSource(npmFiles('typescript@5.9.3'), 'lib/typescript.js');

export const note = () => loadSource(npmFiles('node-gyp@13.2.0'), 'README.md');

/** Runs `work` in a temporary folder, which no ignore file of this repository reaches. */
export async function inScratchFolder<T>(work: (folder: string) => Promise<T>) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'keyhole-bench-')));
  try {
    return await work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** Writes a copy of `source`, under its package's name, into the workspace `root`. */
export function copyInto(root: string, source: Source, text = source.text) {
  const file = path.join(root, label(source));
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
  return loadSource(root, label(source));
}
