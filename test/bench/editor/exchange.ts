// The folder through which the section gives VS Code its files, and gets its figures back.
import fs from 'node:fs';
import path from 'node:path';

const inFolder = (name: string) => path.join(process.env.KEYHOLE_BENCH_FOLDER, name);

export const EMPTY_EXTENSIONS = ['empty-first', 'empty-before', 'empty-after'];

export const append = (list: string, item: object) => fs.appendFileSync(inFolder(list), `${JSON.stringify(item)}\n`);

export const readList = (list: string) =>
  fs
    .readFileSync(inFolder(list), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
