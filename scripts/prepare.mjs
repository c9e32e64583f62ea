// npm runs this to build the `keyhole` binary: after `npm ci`, before `npm pack`, and on an install from a git URL.
import fs from 'node:fs';
import path from 'node:path';
import { main, ROOT, run } from './system.mjs';

/** A global install passes `--global` on to the step that should fetch the build's packages, which then fetches none. */
function installBuildPackages() {
  if (fs.existsSync(path.join(ROOT, 'node_modules', 'esbuild'))) return;
  const here = ['--global=false', '--prefix', path.resolve(ROOT)];
  run('npm', ['ci', ...here, '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund']);
}

/** That same step links npm's temporary clone into the place where the package is about to be unpacked. */
function unlinkTemporaryClone() {
  const {
    npm_config_global: isGlobal,
    npm_config_global_prefix: prefix,
    _PACOTE_NO_PREPARE_: isThatStep,
  } = process.env;
  if (isGlobal !== 'true' || isThatStep || !path.basename(ROOT).startsWith('git-clone')) return;
  const place = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'keyhole');
  if (!fs.existsSync(place) || fs.realpathSync(place) !== fs.realpathSync(ROOT)) return;
  fs.unlinkSync(place);
  fs.mkdirSync(place);
}

await main(() => {
  installBuildPackages();
  run(process.execPath, ['esbuild.mjs', '--release']);
  unlinkTemporaryClone();
});
