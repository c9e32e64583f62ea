import path from 'node:path';
import { createStandalone } from '../../../src/hosts/standalone';
import { REPO } from './cache';
import type { Source } from './source';

export interface SkeletonSymbol {
  name: string;
  address: string;
  kind: string;
  from: number;
  to: number;
  line: number;
  children?: SkeletonSymbol[];
}

/** With these settings and this argument a reply leaves nothing out. */
export const UNLIMITED = { maxReplyTokens: 0 };
export const EVERYTHING = { max_tokens: 100_000_000 };

export const flatten = (symbols: SkeletonSymbol[]): SkeletonSymbol[] =>
  symbols.flatMap((symbol) => [symbol, ...flatten(symbol.children ?? [])]);

export const openWorkspace = (root: string, settings = {}) =>
  createStandalone({ roots: [root], distDir: path.join(REPO, 'dist'), settings });

/** Calls the tools on a source with its package as the workspace, so that replies show the paths a user would see. */
export class Keyhole {
  private open?: { root: string; tools: ReturnType<typeof openWorkspace> };

  constructor(private readonly settings = {}) {}

  async text(tool: string, source: Source, input = {}): Promise<string> {
    if (this.open?.root !== source.root) {
      await this.dispose();
      this.open = { root: source.root, tools: openWorkspace(source.root, this.settings) };
    }
    return this.open.tools.call(`keyhole_${tool}`, { path: source.path, ...input });
  }

  async json(tool: string, source: Source, input = {}) {
    return JSON.parse(await this.text(tool, source, { ...input, format: 'json' }));
  }

  async dispose() {
    await this.open?.tools.dispose();
    this.open = undefined;
  }
}
