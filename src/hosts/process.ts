import { readFileSync } from 'node:fs';
import path from 'node:path';
import { type Outcome, runTool } from '../tools/run';
import type { CallOptions, Tool } from '../tools/tool';
import type { WorkerAnalyzer } from '../workers/analyzer';
import { DEFAULT_SETTINGS, withDefaultExclusions } from '../workspace/settings';
import { createStandalone } from './standalone';

/** The settings, as the command line gives them. */
export interface ProcessOptions {
  roots: string[];
  distDir: string;
  analyzer?: WorkerAnalyzer;
  maxReplyTokens?: number;
  extraRoot?: string[];
  exclude?: string[];
  encoding?: string;
  readOnly?: boolean;
}

export type RunTool = (tool: Tool, input: unknown, signal: AbortSignal, options?: CallOptions) => Promise<Outcome>;

/** What the command line and the MCP server share: the tools on disk, set up by flags. */
export function toolRunner(options: ProcessOptions): RunTool {
  const { roots, distDir, analyzer, encoding, extraRoot = [], exclude } = options;
  const settings = {
    maxReplyTokens: options.maxReplyTokens ?? DEFAULT_SETTINGS.maxReplyTokens,
    extraRoots: extraRoot,
    exclude: [withDefaultExclusions(exclude)],
    edits: options.readOnly ? ('off' as const) : ('auto' as const),
  };
  const { services } = createStandalone({ roots, distDir, analyzer, encoding, settings });
  return (tool, input, signal, more) => runTool(tool, input, services, { ...more, signal, audience: 'standalone' });
}

export function packageVersion(distDir: string): string {
  return (JSON.parse(readFileSync(path.join(distDir, '../package.json'), 'utf8')) as { version: string }).version;
}

/** Asked to stop, the process first lets `stop` end its calls, so that no lock or draft is left. Asked twice, it dies. */
export function onStopSignal(stop: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, stop);
}
