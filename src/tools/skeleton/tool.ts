import { KeyholeError } from '../../core/errors';
import { detectLanguage } from '../../core/language';
import type { FileRef } from '../../core/ports';
import { formatRanges, type LineRange, mergeRanges } from '../../core/text/ranges';
import { Snapshot } from '../../core/text/snapshot';
import type { LineSource } from '../../core/text/source';
import { formatCount, plural } from '../../core/text/strings';
import { fit, pickedBudget } from '../shared/budget';
import { headingOf } from '../shared/heading';
import { flag, MAX_TOKENS, PATH, text } from '../shared/input';
import { stack } from '../shared/layout';
import { isParsable, outlineOf, PARSE_LIMIT, readStreaming, readWhole } from '../shared/open';
import { type Call, defineTool, type Input, type Reply } from '../tool';
import { bestMatches } from './best-matches';
import { firstLines } from './first-lines';
import type { Listing } from './listing';
import { overview } from './overview';
import { nodeToJson } from './rows';
import { type Scope, scopeOf } from './scope';

const SKELETON_INPUT = {
  path: PATH.describe('Absolute or workspace-relative'),
  within: text().optional().describe('A symbol or a line range ("900-2400"): only what is inside, with fields'),
  query: text().optional().describe('Plain words: only the best-matching symbols'),
  docs: flag().optional().describe("Add each doc comment's first sentence"),
  max_tokens: MAX_TOKENS,
};

type SkeletonInput = Input<typeof SKELETON_INPUT>;

interface Contents {
  listing: Listing;
  language?: string;
  scope?: Scope;
  unparsed: LineRange[];
}

export const skeletonTool = defineTool({
  name: 'keyhole_file_skeleton',
  title: 'File Skeleton',
  summary: "List a file's symbols with their signatures and line ranges.",
  description:
    'List every class, function, heading or key of a file with its signature and line range, no bodies: about a tenth of the tokens of reading it. Use it before reading any code, Markdown, JSON or YAML file of over 150 lines, then fetch what you need with keyhole_read_symbol. Skip it if you know the name. Example: {"path":"src/cart.ts","query":"apply discount"}',
  icon: 'list-tree',
  readOnly: true,
  input: SKELETON_INPUT,
  unlisted: [],
  activity({ within, query }, fileName) {
    const place = within ? `${within} in ${fileName}` : fileName;
    return query ? `Searching ${place} for "${query}"` : `Outlining ${place}`;
  },
  run: showSkeleton,
});

async function showSkeleton(input: SkeletonInput, call: Call): Promise<Reply> {
  const file = await call.workspace.resolve(input.path, 'read');
  const source = await readForSkeleton(call, file);
  const { listing, language, scope, unparsed } = await contentsOf(call, file, source, input);
  const fileTokens = source.estimatedTokens();
  const size = `${plural(source.totalLines, 'line')}, ~${formatCount(fileTokens)} tokens`;
  const budget = pickedBudget(call, input.max_tokens);
  const faults = unparsed.length > 0 && `Did not parse: ${formatRanges(unparsed)}`;
  const heading = await headingOf(call, file, source, budget, faults);
  const top = heading(scope?.label ? `within ${scope.label}` : size);

  const render = (steps: number): string => [top, ...listing.at(steps).rows].join('\n');
  const fitting = await fit(listing.steps, render, budget, call);
  const { rows, nodes, omitted, next } = listing.at(Math.max(fitting, Math.min(listing.fewestSteps, listing.steps)));
  const content = rows.join('\n');
  return {
    file,
    source,
    content,
    text: stack(top, content),
    ranges: scope?.label ? scope.ranges : [],
    next: next && { ...next, docs: input.docs, max_tokens: input.max_tokens },
    fields: {
      language: language ?? null,
      file_tokens: fileTokens,
      omitted,
      unparsed,
      symbols: nodes.map(nodeToJson),
      preview: scope ? undefined : content,
    },
  };
}

/** The parse limit does not stand in the way of a log that would not be parsed anyway. */
async function readForSkeleton(call: Call, file: FileRef): Promise<LineSource> {
  try {
    return await readWhole(call, file, PARSE_LIMIT);
  } catch (error) {
    const isTooLarge = error instanceof KeyholeError && error.code === 'too_large';
    if (!isTooLarge || detectLanguage(call.analyzer.languages, file, '')) throw error;
    return readStreaming(call, file);
  }
}

async function contentsOf(call: Call, file: FileRef, source: LineSource, input: SkeletonInput): Promise<Contents> {
  const focus = input.within ? [input.within] : [];
  const outlined = source instanceof Snapshot && isParsable(source) && (await outlineOf(call, file, source, focus));
  if (!outlined)
    return { listing: await firstLines(source, 'Keyhole does not know the language of this file.'), unparsed: [] };

  const { outline } = outlined;
  const { language } = outline;
  for (const warning of outline.warnings) call.warnings.add(warning);
  const unparsed = mergeRanges(outline.faults.map((fault) => source.lines.rangeOf(fault)));
  if (outline.symbols.length === 0)
    return { listing: await firstLines(source, 'This file has no symbols.'), language, unparsed };

  const scope = scopeOf(outline.symbols, source.lines, input.within);
  const { query } = input;
  return {
    listing: query
      ? await bestMatches(call, outlined, scope, source.lines, { ...input, query })
      : overview(outline, scope, source.lines, !!input.docs, !input.max_tokens),
    language,
    scope,
    unparsed: unparsed.filter(({ from, to }) => scope.ranges.some((range) => from <= range.to && range.from <= to)),
  };
}
