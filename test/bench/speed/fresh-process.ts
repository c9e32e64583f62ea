import { MB } from '../../../src/base/limits';
import { REPO } from '../lib/cache';
import { run } from '../lib/packages';

/** Calls an export of `file` in a new Node process, whose memory holds nothing of the benchmark's other work. */
export function inFreshProcess(file: string, name: string, ...args: unknown[]) {
  const call = `require(${JSON.stringify(file)}).${name}(...${JSON.stringify(args)})`;
  const script = `${call}.then((result) => console.log(JSON.stringify(result)))`;
  return JSON.parse(run(process.execPath, ['--require', 'tsx/cjs', '--eval', script], { cwd: REPO }));
}

/** Resident memory, which counts the worker threads and WebAssembly too. */
export const residentMegabytes = () => process.memoryUsage.rss() / MB;

/** The most that resident memory rose while `work` ran. */
export async function peakGrowth(work: () => Promise<unknown>) {
  const start = residentMegabytes();
  let peak = start;
  const note = () => (peak = Math.max(peak, residentMegabytes()));
  const timer = setInterval(note, 5);
  await work().finally(() => clearInterval(timer));
  return note() - start;
}
