// Each process would optimise every grammar anew, which takes a third of the suite's time and gains nothing on small
// samples. The tests that start a process or VS Code still run optimised code.
const { setFlagsFromString } = require('node:v8');

setFlagsFromString('--no-wasm-tier-up');
setFlagsFromString('--no-wasm-dynamic-tiering');
