// Collects the licences of everything that the build bundles or copies.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { readLanguages } from './grammars.mjs';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

function notice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice|thirdpartynotices)/i.test(file))
    .map((file) => path.join(folder, file));
  // What a package leaves out: its own licence, or that of code compiled into it.
  const supplement = path.join('scripts', 'licences', `${name.replace('/', '+')}.txt`);
  if (existsSync(supplement)) files.push(supplement);
  if (files.length === 0) throw new Error(`${name} has no licence file to ship`);
  return [`${name} ${version} (${license})`, ...files.map((file) => readFileSync(file, 'utf8').trim())].join('\n\n');
}

export function writeLicences(bundledFiles, target) {
  const wasmFiles = readLanguages().flatMap(({ grammar }) => (grammar ? `node_modules/${grammar.wasm}` : []));
  const folders = new Set([...bundledFiles, ...wasmFiles].flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = new Set([...folders].map(notice).sort());
  writeFileSync(target, ['Keyhole bundles the software below.', ...notices].join(`\n\n${'='.repeat(80)}\n\n`));
}
