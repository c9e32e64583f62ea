import fs from 'node:fs';
import path from 'node:path';
import { MB } from '../../../src/base/limits';
import { npmFiles } from '../lib/packages';

/** The first files of a package's folder, in order of name, joined until they make a megabyte. */
function joined(spec: string, folder: string, extension: string) {
  const root = path.join(npmFiles(spec), folder);
  const names = fs.readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith(extension));
  let text = '';
  for (const name of names.sort()) if (text.length < MB) text += `${fs.readFileSync(path.join(root, name), 'utf8')}\n`;
  if (text.length < MB) throw new Error(`${spec} has less than a megabyte in ${folder}.`);
  return { name: `${spec.split('@')[0]}${extension}`, text };
}

/** A megabyte of real code in each of three languages. Effect's has syntax that the grammar lacks, so it is repaired. */
export const megabytes = () => [
  { language: 'javascript', ...joined('three@0.170.0', 'src', '.js') },
  { language: 'typescript', ...joined('zod@3.25.76', 'src', '.ts') },
  { language: 'typescript', ...joined('effect@3.10.0', 'src/internal', '.ts') },
  { language: 'python', ...joined('node-gyp@13.2.0', 'gyp/pylib', '.py') },
];
