// Prints one JSON line per file: the declarations in the Dart analysis server's outline. Arguments: dart, then files.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';

const LEFT_OUT = /^(FIELD|ENUM_CONSTANT|CONSTRUCTOR_INVOCATION|UNIT_TEST_\w+)$/;
const [dart, ...originals] = process.argv.slice(2);
// Copies, because the server treats the files of its own SDK differently.
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'dart-outline-'));
const files = originals.map((_, index) => path.join(folder, `file${index}.dart`));
originals.forEach((original, index) => fs.copyFileSync(original, files[index]));

// The conda-forge build lacks the SDK's version file, without which the server does not start.
const sdk = path.join(folder, '.sdk');
fs.mkdirSync(sdk);
fs.symlinkSync(path.join(dart, '../../lib'), path.join(sdk, 'lib'));
fs.writeFileSync(path.join(sdk, 'version'), /\d+\.\d+\.\d+/.exec(dart)[0]);

const server = spawn(dart, ['--suppress-analytics', 'language-server', '--protocol=analyzer', `--dart-sdk=${sdk}`], {
  env: { ...process.env, HOME: folder, CI: 'true' },
  stdio: ['pipe', 'pipe', 'inherit'],
});
const send = (method, params) => server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
send('analysis.setAnalysisRoots', { included: [folder], excluded: [] });
send('analysis.setSubscriptions', { subscriptions: { OUTLINE: files } });

const outlines = new Map();
for await (const line of readline.createInterface(server.stdout)) {
  const { event, params } = JSON.parse(line);
  if (event === 'analysis.outline') outlines.set(params.file, params.outline);
  if (outlines.size === files.length) break;
}
server.kill();

for (const file of files) {
  const text = fs.readFileSync(file, 'utf8');
  const declarationsOf = ({ element: { kind, name, location }, offset, length, children = [] }) => {
    const to = text.slice(0, offset + length).split('\n').length;
    const own = { name: name.split('.').at(-1), kind, line: location?.startLine, to };
    return [...(LEFT_OUT.test(kind) || !location ? [] : [own]), ...children.flatMap(declarationsOf)];
  };
  console.log(JSON.stringify((outlines.get(file).children ?? []).flatMap(declarationsOf)));
}
fs.rmSync(folder, { recursive: true, maxRetries: 5 });
