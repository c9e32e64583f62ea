import { median } from '../lib/report';

export async function milliseconds(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * The median of each figure over `count` rounds, after one that only warms up. A round takes every figure once, so
 * that a passing load on the machine falls on both sides of a ratio.
 */
export async function medians<Name extends string>(
  count: number,
  round: (index: number) => Promise<Record<Name, number>>,
) {
  await round(0);
  const rounds: Record<Name, number>[] = [];
  for (let index = 1; index <= count; index++) rounds.push(await round(index));
  const entries = Object.keys(rounds[0]).map((name) => [name, median(rounds.map((figures) => figures[name]))]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

/** How long `work` took, and the longest that it kept this thread from serving a timer. */
export async function withLongestStall(work: () => unknown) {
  let [tick, stall] = [performance.now(), 0];
  const note = () => {
    stall = Math.max(stall, performance.now() - tick);
    tick = performance.now();
  };
  const timer = setInterval(note, 1);
  const call = await milliseconds(work).finally(() => clearInterval(timer));
  note();
  return { call, stall };
}

export const ms = (time: number) => time.toLocaleString('en-US', { maximumFractionDigits: time < 10 ? 1 : 0 });
