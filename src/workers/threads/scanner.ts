import { type LinesRequest, type MatchingLine, QueryMatcher } from '../../workspace/scan/matching';
import type { ScanMethods } from '../../workspace/scan/scanner';
import { DISK_FILES, searchFiles } from '../../workspace/scan/search-files';
import { walk, type Walked, type WalkPlan } from '../../workspace/scan/walk';
import { serve } from '../serve';

const handlers = {
  walk: (plan: WalkPlan): Promise<Walked> => walk(DISK_FILES, plan),
  search: searchFiles,
  lines: ({ query, text, weights, most }: LinesRequest): MatchingLine[] =>
    new QueryMatcher(query).lines(text, weights).slice(0, most),
} satisfies ScanMethods;

serve(handlers);
