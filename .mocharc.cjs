const { availableParallelism } = require('node:os');

module.exports = {
  require: ['./test/support/typescript.cjs', './test/support/quick-webassembly.cjs'],
  // The longest file comes first.
  spec: ['test/languages/all.ts', 'test/unit/**/*.test.ts'],
  parallel: true,
  // One more than the cores, since some tests wait. Each job compiles its own grammars, so many would not pay.
  jobs: Math.min(availableParallelism() + 1, 6),
  timeout: 60_000,
  'forbid-pending': true,
  'fail-zero': true,
};
