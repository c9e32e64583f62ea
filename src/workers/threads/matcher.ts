import { workerData } from 'node:worker_threads';
import { findMatches, type Matches, type MatchRequest } from '../../text/matching';
import { serve, type WorkerData } from '../serve';

const { progress } = workerData as WorkerData;

const handlers = {
  match: (request: MatchRequest): Matches => findMatches(request, () => progress[0]++),
};

export type Matcher = typeof handlers;
serve(handlers);
