import fs from 'node:fs';
import { SourceMap } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT, writeJson } from '../system.mjs';

const MANIFEST = {
  name: 'test-driver',
  publisher: 'keyhole',
  version: '0.0.0',
  engines: { vscode: '^1.105.0' },
  main: 'tests.js',
  extensionKind: ['workspace'],
  activationEvents: ['onStartupFinished'],
  capabilities: { untrustedWorkspaces: { supported: true }, virtualWorkspaces: true },
};

/**
 * Bundles the test files into an ordinary extension, because VS Code's own test mode skips tool confirmations.
 * Returns a function that points a stack trace back at the sources.
 */
export async function buildDriver(scratch, extensions, files) {
  const folder = path.join(extensions, `${MANIFEST.publisher}.${MANIFEST.name}-${MANIFEST.version}`);
  const bundle = path.join(folder, MANIFEST.main);
  writeJson(path.join(folder, 'package.json'), MANIFEST);
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(scratch, 'node_modules'), 'junction');
  const loaders = files.map((file) => JSON.stringify(file)).map((name) => `${name}: () => require(${name})`);
  await build({
    stdin: {
      contents: `exports.activate = () => require('./test/vscode/driver/main').serve({ ${loaders.join(', ')} });`,
      resolveDir: ROOT,
    },
    outfile: bundle,
    bundle: true,
    platform: 'node',
    packages: 'external',
    sourcemap: 'external',
    define: { 'process.env.KEYHOLE_ROOT': JSON.stringify(ROOT) },
    logLevel: 'error',
  });

  const map = new SourceMap(JSON.parse(fs.readFileSync(`${bundle}.map`, 'utf8')));
  return (stack) =>
    stack.replace(/[^\s(]*tests\.js:(\d+):(\d+)/g, (frame, line, column) => {
      const { originalSource, originalLine } = map.findEntry(line - 1, column - 1);
      return originalSource
        ? `${path.relative(ROOT, path.resolve(folder, originalSource))}:${originalLine + 1}`
        : frame;
    });
}
