import fs from 'node:fs';
import path from 'node:path';
import { CACHE, findOnPath, IS_ROOT_USER, isFile, run, say, SetupError, withOnPath } from '../system.mjs';

const CONDA_VERSION = '4.114.0';
/** This release bundles Copilot Chat. It is on npm only, so its native parts are compiled here. */
const COPILOT_VERSION = '4.139.1';
const NATIVE_MODULES = ['@vscode/spdlog', '@vscode/native-watchdog', '@vscode/fs-copyfile'];

const folderOf = (version) => path.join(CACHE, `code-server-${version}`);
const receiptOf = (version) => path.join(folderOf(version), '.installed');

export const isCodeServerInstalled = () => isFile(receiptOf(CONDA_VERSION));

export function installCodeServer() {
  const folder = installOnce(CONDA_VERSION, 'from conda-forge', (prefix) => {
    createCondaPrefix(prefix, `code-server=${CONDA_VERSION}`);
  });
  return codeServerIn(folder, 'share/code-server');
}

export function installCodeServerWithCopilot() {
  const folder = installOnce(COPILOT_VERSION, 'from npm, with Node 24 from conda-forge (a few minutes)', (prefix) => {
    const missing = ['g++', 'make', 'python3'].filter((tool) => !findOnPath(tool));
    if (missing.length > 0) throw new SetupError(`Install ${missing.join(', ')}: code-server has native modules.`);
    createCondaPrefix(prefix, 'nodejs=24');
    const env = {
      ...process.env,
      PATH: withOnPath(path.join(prefix, 'bin')),
      npm_config_nodedir: prefix,
      CPATH: path.join(prefix, 'include'), // where conda puts libuv's headers
    };
    const npm = (where, ...args) => run('npm', [...args, '--loglevel=error'], { cwd: path.join(prefix, where), env });

    npm('.', 'pack', `code-server@${COPILOT_VERSION}`);
    const tarball = path.join(prefix, `code-server-${COPILOT_VERSION}.tgz`);
    run('tar', ['-xzf', tarball, '-C', prefix]);
    fs.rmSync(tarball);
    // The packages' own install scripts would download binaries from outside the registry.
    for (const where of ['package', 'package/lib/vscode', 'package/lib/vscode/extensions']) {
      npm(where, 'install', '--omit=dev', '--ignore-scripts', '--no-audit', '--no-fund');
    }
    npm('package/lib/vscode', 'rebuild', ...NATIVE_MODULES);
    fs.symlinkSync('../package/out/node/entry.js', path.join(prefix, 'bin/code-server'));
  });
  return codeServerIn(folder, 'package');
}

/** The browser that shows code-server during tests. */
export function findOrInstallChromium() {
  const named = process.env.KEYHOLE_CHROMIUM;
  if (named && !isFile(named)) throw new SetupError(`KEYHOLE_CHROMIUM is ${named}, which is not a file.`);
  const find = () =>
    findOnPath('chromium', 'chromium-browser', 'google-chrome') ??
    ['/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'].find(isFile);
  const found = named || find();
  if (found) return found;
  if (!IS_ROOT_USER || !findOnPath('apt-get')) {
    throw new SetupError('Install Chromium (on Debian: sudo apt-get install chromium), or set KEYHOLE_CHROMIUM.');
  }
  say('installing chromium with apt-get');
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', 'chromium'], { env });
  return find();
}

/** The receipt is written last, so an interrupted install starts afresh. */
function installOnce(version, source, install) {
  const folder = folderOf(version);
  if (!isFile(receiptOf(version))) {
    say(`installing code-server ${version} into ${folder} ${source}`);
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(CACHE, { recursive: true });
    install(folder);
    fs.writeFileSync(receiptOf(version), '');
  }
  return folder;
}

function createCondaPrefix(prefix, spec) {
  if (!findOnPath('micromamba')) {
    throw new SetupError(
      `Install micromamba (https://mamba.readthedocs.io), which fetches ${spec}, ` +
        'or set KEYHOLE_VSCODE to a VS Code or code-server that you have.',
    );
  }
  run('micromamba', ['create', '-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge', spec]);
}

/** Starts the entry script directly, since conda's launcher breaks on a path with a space. */
function codeServerIn(prefix, packageFolder) {
  const entry = path.join(prefix, packageFolder, 'out/node/entry.js');
  return { kind: 'code-server', executable: path.join(prefix, 'bin/node'), args: [entry] };
}
