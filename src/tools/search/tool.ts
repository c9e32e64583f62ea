import { LIMITS } from '../../base/limits';
import { bytesIn, pageBudget } from '../../replies/budget';
import { coverageNotes } from '../../replies/coverage';
import { searchLayout, type SearchResult } from '../../replies/search';
import { ellipsize } from '../../text/strings';
import type { Coverage, FileSet } from '../../workspace/scan/file-set';
import type { Query } from '../../workspace/scan/matching';
import type { SizeLimit } from '../../workspace/workspace';
import { flag, integer, MAX_TOKENS, PATH, text } from '../arguments/types';
import { hintForExpression } from '../grep/pattern';
import { INCLUDE_IGNORED, openFileSet } from '../scanned';
import { type Call, defineTool } from '../tool';
import { chooseCode } from './code';
import { SearchPage } from './page';
import { type Reading, readingsOfPattern } from './query';
import type { FoundFile } from './ranking';

const SEARCH_INPUT = {
  pattern: text().describe('Regex. Ignores case unless it has a capital'),
  path: PATH.optional().describe('A folder, glob or file. Default: the whole workspace'),
  expand: flag().optional().describe('false: matching lines only'),
  include_ignored: INCLUDE_IGNORED,
  max_tokens: MAX_TOKENS,
  offset: integer(0).optional(),
};

export interface SearchRequest {
  readings: Reading[];
  /** The call's arguments, but for `path`. */
  options: { pattern: string; expand?: boolean; include_ignored?: boolean; max_tokens?: number; offset?: number };
  expands: boolean;
}

const SHORTEST_LINE = 6;
const SEARCH_LIMIT: SizeLimit = { bytes: LIMITS.parseBytes, purpose: 'search' };

export const searchTool = defineTool({
  name: 'keyhole_search',
  title: 'Search',
  summary: 'Search the workspace, with the best matches first and their code inline.',
  description:
    'Search the whole workspace. Use it instead of grep when you know a word or a message: definitions come first, and the best matches come with their code, ready to edit, so no read need follow. Example: {"pattern":"addItem|out of stock"}',
  icon: 'search',
  readOnly: true,
  input: SEARCH_INPUT,
  unlisted: ['offset'],
  activity: ({ pattern }, name) => `Searching ${name || 'the workspace'} for "${ellipsize(pattern, 60)}"`,
  async run({ path, ...options }, call) {
    const request = { options, readings: readingsOfPattern(options.pattern), expands: options.expand ?? true };
    return search(
      request,
      (await openFileSet(call, path, options.include_ignored)) ?? (await oneFile(call, path ?? '')),
      call,
    );
  },
  layout: searchLayout,
});

type Searchable = Pick<FileSet, 'search' | 'skip' | 'coverage'>;

export async function search(
  { readings, options, expands }: SearchRequest,
  files: Searchable,
  call: Call,
): Promise<SearchResult> {
  const { query, found } = await firstThatMatches(readings, files, call);
  const { offset = 0, pattern } = options;
  const budget = pageBudget(call, options.max_tokens);
  const room = bytesIn(budget);
  const mostRoom = Math.min(budget.bytes, 2 * room);
  const names = pattern.replace(/\\\w/g, ' ').match(/[\p{L}\d_$]+/gu) ?? [];

  const page = new SearchPage(call, files, query, found, names, offset + mostRoom / SHORTEST_LINE);
  const shares = await page.shares();
  const lines = await page.lines(shares, offset, mostRoom, { withLabels: expands });
  const code = expands ? await chooseCode(call, lines, room) : undefined;
  for (const note of coverageNotes(files.coverage)) call.warnings.add(note);
  return {
    totalFiles: found.length,
    shares: shares.map(({ ranked, from, to }) => ({ label: ranked.file.label, count: to - from })),
    lines: lines.map((line) => ({ ...line, code: code?.get(line) })),
    coverage: files.coverage,
    whyNone: found.length === 0 ? whyNone(readings[0].query, pattern, files.coverage) : undefined,
    withLabels: expands,
    room,
    options,
  };
}

async function firstThatMatches(
  readings: Reading[],
  files: Searchable,
  call: Call,
): Promise<{ query: Query; found: FoundFile[] }> {
  for (const { query, note } of readings) {
    const found = await files.search(query);
    if (found.length > 0 && note) call.warnings.add(note);
    if (found.length > 0) return { query, found };
    if (files.coverage.stopped) break;
  }
  const [{ query, note }] = readings;
  if (note) call.warnings.add(note);
  else if (readings.length > 1 && !files.coverage.stopped)
    call.warnings.add('Tried as an expression, and as plain text.');
  return { query, found: [] };
}

function whyNone({ flags }: Query, pattern: string, { files, hasIgnored }: Coverage): string | undefined {
  const hints = [
    files === 0 && 'No file is in that path.',
    files > 0 && (hintForExpression(pattern) ?? (!flags.includes('i') && 'Letter case had to match.')),
    hasIgnored && 'Ignored files were left out: see include_ignored.',
  ];
  return hints.filter(Boolean).join(' ') || undefined;
}

async function oneFile(call: Call, path: string): Promise<Searchable> {
  const ref = await call.workspace.resolve(path, 'read');
  const { text } = await call.workspace.read(ref, SEARCH_LIMIT);
  const file = { label: ref.label, path: ref.name, ref: () => ref };
  const coverage: Coverage = { files: 1, skipped: [], hasIgnored: false };
  const skip = (label: string, reason?: string): void => {
    if (reason) coverage.skipped = [{ path: label, reason }];
  };
  return {
    coverage,
    skip,
    async search(query) {
      const { matches, skipped } = await call.scanner.searchText(query, ref.name, text, call.signal);
      skip(ref.label, skipped[0]?.[1]);
      return matches.map(([, inFile]) => ({ file, matches: inFile }));
    },
  };
}
