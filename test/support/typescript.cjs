// Lets `require` load TypeScript. tsx would too, but it names every closure as it is made, which slows hot loops.
const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');
const { version } = require('esbuild/package.json');

/** Also what lets the tests run under Wine, where esbuild does not. */
const CACHE = path.join(__dirname, '../../.cache/typescript');

function compiled(file) {
  const source = fs.readFileSync(file, 'utf8');
  const options = {
    loader: 'ts',
    format: 'cjs',
    target: 'node20',
    supported: { 'dynamic-import': false },
    sourcefile: path.basename(file),
    sourcemap: 'inline',
    sourcesContent: false,
  };
  const key = createHash('sha1')
    .update(JSON.stringify([version, options, source]))
    .digest('hex');
  const cached = path.join(CACHE, key);
  if (fs.existsSync(cached)) return fs.readFileSync(cached, 'utf8');
  const { code } = require('esbuild').transformSync(source, options);
  try {
    fs.mkdirSync(CACHE, { recursive: true });
    fs.writeFileSync(`${cached}.${process.pid}`, code);
    fs.renameSync(`${cached}.${process.pid}`, cached);
  } catch {
    // On Windows, another process that reads its own copy blocks the rename.
  }
  return code;
}

process.setSourceMapsEnabled(true);
require.extensions['.ts'] = (module, file) => module._compile(compiled(file), file);

module.exports = { compiled };
