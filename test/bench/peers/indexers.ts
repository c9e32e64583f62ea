// Peers that search a workspace from an index.
import { createRequire } from 'node:module';
import path from 'node:path';
import { npmInstalled, run } from '../lib/packages';

const OFFLINE = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DOWNLOAD: '1',
  CODEGRAPH_NO_DAEMON: '1',
};

/** It keeps its index in `cwd`. */
export function codegraph(cwd: string, ...args: string[]) {
  const program = path.join(npmInstalled('@colbymchenry/codegraph@1.6.1'), '.bin/codegraph');
  return run(program, args, { cwd, env: { ...process.env, ...OFFLINE }, input: '' });
}

/** Resolves once its index is built. */
export async function openFff(basePath: string) {
  const { FileFinder } = createRequire(path.join(npmInstalled('@ff-labs/fff-node@0.11.0'), 'any.js'))(
    '@ff-labs/fff-node',
  );
  const valueOf = ({ ok, value, error }) => {
    if (!ok) throw new Error(`fff failed: ${error}`);
    return value;
  };
  const finder = valueOf(FileFinder.create({ basePath }));
  await finder.waitForScan(120_000);
  return {
    grep: (text: string) => valueOf(finder.grep(text, { mode: 'plain', pageSize: 100 })).items,
    close: () => finder.destroy(),
  };
}
