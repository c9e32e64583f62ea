import { KeyholeError } from '../../base/errors';
import { detectLanguage } from '../../outline/language';
import { skeletonLayout, type SkeletonResult } from '../../replies/skeleton/layout';
import { mergeRanges, rangesOverlap } from '../../text/ranges';
import { readRows } from '../../text/rows';
import { Snapshot } from '../../text/snapshot';
import type { LineSource } from '../../text/source';
import type { FileRef } from '../../workspace/workspace';
import { flag, integer, MAX_TOKENS, PATH, text } from '../arguments/types';
import { isParsable, outlineOf, PARSE_LIMIT, readStreaming, readWhole } from '../open';
import { type Call, defineTool, type Input } from '../tool';
import { scopeOf } from './within';

const PREVIEW_LINES = 20;
const PREVIEW_WIDTH = 160;

const SKELETON_INPUT = {
  path: PATH.describe('Absolute or workspace-relative'),
  within: text().optional().describe('A symbol or a line range ("900-2400"): only what is inside, with fields'),
  query: text().optional().describe('Plain words: only the best-matching symbols'),
  docs: flag().optional().describe("Add each doc comment's first sentence"),
  max_tokens: MAX_TOKENS,
  offset: integer(0).optional(),
};

type SkeletonInput = Input<typeof SKELETON_INPUT>;

export const skeletonTool = defineTool({
  name: 'keyhole_file_skeleton',
  title: 'File Skeleton',
  summary: "List a file's symbols with their signatures and line ranges.",
  description:
    'List every class, function, heading or key of a file with its signature and line range, no bodies: about a tenth of the tokens of reading it. Use it before reading any code, Markdown, JSON or YAML file of over 150 lines, then fetch what you need with keyhole_read_symbol. Skip it if you know the name. Example: {"path":"src/cart.ts","query":"apply discount"}',
  icon: 'list-tree',
  readOnly: true,
  input: SKELETON_INPUT,
  unlisted: ['offset'],
  activity({ within, query }, fileName) {
    const place = within ? `${within} in ${fileName}` : fileName;
    return query ? `Searching ${place} for "${query}"` : `Outlining ${place}`;
  },
  run: readSkeleton,
  layout: skeletonLayout,
});

async function readSkeleton({ path, ...options }: SkeletonInput, call: Call): Promise<SkeletonResult> {
  const { within, query } = options;
  const file = await call.workspace.resolve(path, 'read');
  const source = await readForSkeleton(call, file);
  const outlined =
    source instanceof Snapshot && isParsable(source) && (await outlineOf(call, file, source, within ? [within] : []));
  const withoutSymbols = async (whyNoSymbols: string): Promise<SkeletonResult> => {
    const to = Math.min(PREVIEW_LINES, source.totalLines);
    const firstRows = to > 0 ? await readRows(source, { from: 1, to }, { gutter: 'none', width: PREVIEW_WIDTH }) : [];
    return { file, source, options, unparsed: [], whyNoSymbols, firstRows };
  };
  if (!outlined) return withoutSymbols('Keyhole does not know the language of this file.');

  const { outline } = outlined;
  const { language } = outline;
  const { lines } = source;
  for (const warning of outline.warnings) call.warnings.add(warning);
  const allUnparsed = mergeRanges(outline.faults.map((fault) => lines.rangeOf(fault)));
  if (outline.symbols.length === 0)
    return { ...(await withoutSymbols('This file has no symbols.')), language, unparsed: allUnparsed };

  const scope = scopeOf(outline, lines, within);
  const unparsed = allUnparsed.filter((fault) => scope.ranges.some((range) => rangesOverlap(fault, range)));
  const candidates = (): number[] => scope.symbols.map(({ index }) => index);
  const ranked = query ? await call.analyzer.rank(outlined.source, query, candidates(), call.signal) : undefined;
  return { file, source, options, language, unparsed, outline, lines, scope, ranked };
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
