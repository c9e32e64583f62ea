// Runs this folder's tests in one process, so that each grammar and query is compiled once.
import fs from 'node:fs';

// eslint-disable-next-line @typescript-eslint/no-require-imports
for (const file of fs.readdirSync(__dirname)) if (file.endsWith('.test.ts')) require(`./${file}`);
