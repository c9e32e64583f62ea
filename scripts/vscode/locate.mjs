import fs from 'node:fs';
import path from 'node:path';
import { CACHE, findOnPath, hasDisplay, isFile, ROOT, say, SetupError } from '../system.mjs';
import { installCodeServer, installOldestCodeServer, isCodeServerInstalled } from './install.mjs';

const DOWNLOADS = path.join(CACHE, 'vscode');
const DOWNLOAD_IDLE_MS = 5000;

/** Finds or installs a VS Code: `{ kind: 'desktop' | 'code-server', executable, args }`. */
export async function locateVSCode() {
  const named = process.env.KEYHOLE_VSCODE;
  if (named) return fromName(named);
  if (!hasDisplay()) {
    say('there is no display for desktop VS Code, so using code-server');
    return installCodeServer();
  }
  const executable = installedDesktop() ?? (await downloadDesktop());
  return executable ? desktop(executable) : installCodeServer();
}

/** The oldest VS Code that the manifest admits. */
export async function locateOldestVSCode() {
  const { engines } = JSON.parse(fs.readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  const version = engines.vscode.replace('^', '');
  const executable = hasDisplay() && (await downloadDesktop(version));
  return executable ? desktop(executable) : installOldestCodeServer(version);
}

const desktop = (executable) => ({ kind: 'desktop', executable, args: [] });

function fromName(name) {
  if (!isFile(name)) throw new SetupError(`KEYHOLE_VSCODE is ${name}, which is not a file.`);
  const executable = path.resolve(name);
  if (path.basename(executable).startsWith('code-server')) return { kind: 'code-server', executable, args: [] };
  return desktop(applicationBehind(executable) ?? executable);
}

function installedDesktop() {
  const command = findOnPath('code');
  const usualPlaces = [
    '/usr/share/code/bin/code',
    '/snap/code/current/usr/share/code/bin/code',
    '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code',
  ];
  return [command, ...usualPlaces]
    .filter((file) => file && isFile(file))
    .map(applicationBehind)
    .find(Boolean);
}

/** The `code` command hands over to the application and returns, so it cannot be waited for or stopped. */
function applicationBehind(command) {
  const real = fs.realpathSync(command);
  return [`../${path.basename(real)}`, '../Code.exe', '../../../MacOS/Code', '../../../MacOS/Electron']
    .map((relative) => path.resolve(path.dirname(real), relative))
    .find(isFile);
}

/** The macOS binary is now `Code`. The last @vscode/test-electron that runs on Node 20 still says `Electron`. */
export function withCurrentName(executable) {
  return [executable, path.join(path.dirname(executable), 'Code')].find(isFile) ?? executable;
}

async function downloadDesktop(version) {
  // code-server in the cache means that the download has failed before.
  if (isCodeServerInstalled() && !fs.existsSync(DOWNLOADS)) return undefined;
  say(`looking for desktop VS Code to download into ${DOWNLOADS}`);
  fs.mkdirSync(CACHE, { recursive: true });
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  try {
    return withCurrentName(await downloadAndUnzipVSCode({ version, cachePath: DOWNLOADS, timeout: DOWNLOAD_IDLE_MS }));
  } catch (error) {
    say(`the download failed (${error.message ?? error}), so using code-server`);
    return undefined;
  }
}
