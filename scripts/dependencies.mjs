import fs from 'node:fs';
import path from 'node:path';
import { isFile, ROOT, run, say } from './system.mjs';

const MODULES = path.join(ROOT, 'node_modules');

/** Runs `npm ci` unless node_modules matches the lock file. A linked node_modules belongs to another checkout. */
export function installDependencies() {
  if (fs.lstatSync(MODULES, { throwIfNoEntry: false })?.isSymbolicLink() || isUpToDate()) return;
  say('installing packages with npm ci');
  run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund']);
}

function isUpToDate() {
  const receipt = path.join(MODULES, '.package-lock.json');
  if (!isFile(receipt)) return false;
  const installed = packagesOf(receipt);
  return Object.entries(packagesOf(path.join(ROOT, 'package-lock.json'))).every(([folder, { version, optional }]) =>
    folder in installed ? installed[folder].version === version : optional || folder === '',
  );
}

const packagesOf = (lockFile) => JSON.parse(fs.readFileSync(lockFile, 'utf8')).packages;
