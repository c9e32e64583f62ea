import { openWorkspace } from '../lib/keyhole';

export type Caller = (tool: string, input: object) => Promise<string>;

/** Runs `work` with the tools on `root`, at their default settings. A call that fails throws, so it is never timed. */
export async function withTools<T>(root: string, work: (call: Caller) => Promise<T>) {
  const tools = openWorkspace(root);
  try {
    return await work((tool, input) => tools.call(`keyhole_${tool}`, input));
  } finally {
    await tools.dispose();
  }
}
