// Installs the `keyhole` binary outside the checkout, from a tarball and from a git URL, and uses it.
// The git URL gives the last commit, not the working tree.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { installDependencies } from './dependencies.mjs';
import { main, ROOT, run, SAMPLE, say, spawnArguments } from './system.mjs';

const QUIET = ['--no-audit', '--no-fund', '--loglevel=error'];
const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'check-install', version: '1' } },
};

function checkBinary(binary) {
  const keyhole = (args, input) => {
    const { status, stdout, stderr, error } = spawnSync(
      ...spawnArguments(binary, args, { cwd: SAMPLE, encoding: 'utf8', input, timeout: 60_000 }),
    );
    assert.equal(status, 0, `keyhole ${args.join(' ')} failed: ${error ?? stderr}`);
    return stdout;
  };
  // Between them, these need every bundle and worker that the package ships.
  assert.match(keyhole(['skeleton', 'src/cart.ts']), /^\d+-\d+ .*class Cart/m);
  assert.match(keyhole(['grep', 'src/cart.ts', '--regex', 'class.Cart']), /^\s*\d+\|.*class Cart/m);
  assert.match(keyhole(['lines', 'src/cart.ts', '--max-tokens', '200']), /Next: /);
  assert.match(JSON.parse(keyhole(['mcp'], `${JSON.stringify(INITIALIZE)}\n`)).result.instructions, /keyhole_/);
}

function checkTarball(folder) {
  run('npm', ['pack', '--pack-destination', folder, ...QUIET]);
  const [tarball] = fs.readdirSync(folder);
  run('npm', ['install', '--global', '--prefix', folder, `./${tarball}`, ...QUIET], { cwd: folder });
  checkBinary(path.join(folder, process.platform === 'win32' ? '' : 'bin', 'keyhole'));
}

function checkGitUrl(folder) {
  fs.writeFileSync(path.join(folder, 'package.json'), '{}');
  const url = `git+${pathToFileURL(path.resolve(ROOT))}`;
  run('npm', ['install', '--prefix', folder, url, ...QUIET], { cwd: folder });
  checkBinary(path.join(folder, 'node_modules', '.bin', 'keyhole'));
}

await main(() => {
  installDependencies();
  for (const [source, check] of Object.entries({ 'a tarball': checkTarball, 'a git URL': checkGitUrl })) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'keyhole-install-'));
    try {
      check(folder);
      say(`installed from ${source}, and it works`);
    } finally {
      fs.rmSync(folder, { recursive: true, force: true });
    }
  }
});
