// npm start [-- FOLDER]: builds Keyhole and opens it in a real VS Code with a profile of its own.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installDependencies } from './dependencies.mjs';
import { CACHE, findOnPath, hasDisplay, main, run, SAMPLE, say, SetupError } from './system.mjs';
import { startCodeServer, startDesktop } from './vscode/launch.mjs';
import { locateVSCode } from './vscode/locate.mjs';
import { installKeyhole, Profile } from './vscode/profile.mjs';

await main(async () => {
  const { positionals } = parseArgs({ allowPositionals: true });
  if (positionals.length > 1) throw new SetupError('Usage: npm start [-- FOLDER]');
  const chosen = positionals.length > 0 ? existingFolder(positionals[0]) : undefined;

  installDependencies();
  run('npm', ['run', 'package']);
  const vscode = await locateVSCode();
  const home = path.join(CACHE, 'start');
  const profile = new Profile(path.join(home, vscode.kind));
  const workspace = chosen ?? copyOfSample(home);
  // The sample is ours; any other folder gets VS Code's usual question about trust.
  const options = { workspace, asksForTrust: chosen !== undefined };
  await installKeyhole(vscode, profile);

  if (vscode.kind === 'desktop') {
    say(`opening ${workspace}`);
    return startDesktop(vscode, profile, options).exited;
  }
  const { server, url } = await startCodeServer(vscode, profile, options);
  say(`VS Code is at ${url} (Ctrl+C stops it)`);
  openInBrowser(url);
  return server.exited;
});

function existingFolder(argument) {
  const folder = path.resolve(process.env.INIT_CWD ?? '.', argument); // npm moves to the package's root
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new SetupError(`${folder} is not a folder.`);
  return folder;
}

/** An earlier copy is kept, with whatever was tried in it. */
function copyOfSample(home) {
  const copy = path.join(home, 'sample');
  fs.cpSync(SAMPLE, copy, { recursive: true, force: false });
  return copy;
}

function openInBrowser(url) {
  const opener = findOnPath({ darwin: 'open', win32: 'explorer' }[process.platform] ?? 'xdg-open');
  if (opener && hasDisplay()) spawn(opener, [url], { stdio: 'ignore', detached: true }).unref();
}
