// Runs the test suites, after setting up whatever they need. docs/development.md describes them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { parseArgs, stripVTControlCharacters } from 'node:util';
import { installDependencies } from './dependencies.mjs';
import { main, ROOT, run, SetupError } from './system.mjs';
import { findOrInstallChromium, installCodeServerWithCopilot } from './vscode/install.mjs';
import { runIsolated } from './vscode/isolate.mjs';
import { locateOldestVSCode, locateVSCode } from './vscode/locate.mjs';
import { selectLaunches } from './vscode/launches.mjs';

const USAGE = 'Usage: node scripts/test.mjs [vscode|agent|oldest] [--grep PATTERN] [--no-package] [FILE_OR_FOLDER...]';
const EDITORS = { vscode: locateVSCode, agent: installCodeServerWithCopilot, oldest: locateOldestVSCode };
const SHORT_SUITE = ['tools/sources', 'tools/edit-buffer', 'tools/edit-bytes', 'ui/skeleton-rows'].map((name) =>
  path.join(ROOT, 'test/vscode', `${name}.test.ts`),
);

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { grep: { type: 'string' }, 'no-package': { type: 'boolean' } },
  });
  const [suite, ...paths] = positionals;
  if (suite ? !Object.hasOwn(EDITORS, suite) : values.grep) throw new SetupError(USAGE);
  const launches = selectLaunches(
    suite === 'agent' ? 'agent' : 'vscode',
    suite === 'oldest' && paths.length === 0 ? SHORT_SUITE : paths,
  );

  installDependencies();
  const unit = suite ? { passed: 0, failed: 0 } : await runUnitTests();
  if (!values['no-package']) run('npm', ['run', 'package']);
  const vscode = await EDITORS[suite ?? 'vscode']();
  const chromium = vscode.kind === 'code-server' ? findOrInstallChromium() : undefined;
  const editor = await runIsolated({ vscode, chromium, launches, grep: values.grep });

  const failed = unit.failed + editor.failed;
  console.log(`\n${unit.passed + editor.passed} passed, ${failed} failed`);
  return failed === 0 ? 0 : 1;
});

async function runUnitTests() {
  const npm = spawn('npm run test:unit', { cwd: ROOT, shell: true, stdio: ['inherit', 'pipe', 'inherit'] });
  let output = '';
  npm.stdout.on('data', (chunk) => (output += chunk)).pipe(process.stdout);
  const [code] = await once(npm, 'close');
  const summary = stripVTControlCharacters(output);
  const count = (word) => Number(new RegExp(`^ +(\\d+) ${word}`, 'm').exec(summary)?.[1] ?? 0);
  return { passed: count('passing'), failed: code === 0 ? 0 : Math.max(1, count('failing')) };
}
