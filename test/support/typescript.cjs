// Lets `require` load TypeScript. tsx would too, but it names every closure as it is made, which slows hot loops.
const fs = require('node:fs');
const { transformSync } = require('esbuild');

process.setSourceMapsEnabled(true);

require.extensions['.ts'] = (module, file) => {
  const { code } = transformSync(fs.readFileSync(file, 'utf8'), {
    loader: 'ts',
    format: 'cjs',
    target: 'node20',
    supported: { 'dynamic-import': false },
    sourcefile: file,
    sourcemap: 'inline',
    sourcesContent: false,
  });
  module._compile(code, file);
};
