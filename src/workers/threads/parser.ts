import { workerData } from 'node:worker_threads';
import { dependenciesOf, helpersOf } from '../../languages/dependencies/graph';
import { Documents } from '../../languages/documents';
import { rankSymbols } from '../../languages/query/rank';
import type { SourceText } from '../../outline/analyzer';
import type { Dependencies, Helper } from '../../outline/dependencies';
import type { Outline } from '../../outline/model';
import { serve, type WorkerData } from '../serve';

const documents = new Documents((workerData as WorkerData).distDir);

const handlers = {
  async outline(source: SourceText): Promise<Outline> {
    return (await documents.open(source)).outline;
  },
  async dependencies(source: SourceText, symbols: number[]): Promise<Dependencies[]> {
    return dependenciesOf(await documents.open(source), symbols);
  },
  async helpers(source: SourceText, symbols: number[]): Promise<Helper[]> {
    return helpersOf(await documents.open(source), symbols);
  },
  async rank(source: SourceText, query: string, candidates: number[]): Promise<number[]> {
    return rankSymbols((await documents.open(source)).outline.symbols, source.text, query, candidates);
  },
};

export type Parser = typeof handlers;
serve(handlers);
