import fs from 'node:fs';
import path from 'node:path';

/** A real file. `root` is its package's folder, which serves as the workspace. */
export interface Source {
  root: string;
  path: string;
  absolute: string;
  text: string;
}

export function loadSource(root: string, relative: string): Source {
  const absolute = path.join(root, relative);
  return { root, path: relative, absolute, text: fs.readFileSync(absolute, 'utf8').replace(/^\uFEFF/, '') };
}

export const linesOf = (text: string) => text.replace(/(\r\n|\r|\n)$/, '').split(/\r\n|\r|\n/);

export const label = (source: Source) => `${path.basename(source.root)}/${source.path}`;
