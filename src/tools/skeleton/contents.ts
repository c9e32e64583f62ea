import { KeyholeError } from '../../base/errors';
import { detectLanguage } from '../../outline/language';
import type { Lines } from '../../text/lines';
import { type LineRange, mergeRanges, rangesOverlap } from '../../text/ranges';
import { Snapshot } from '../../text/snapshot';
import type { LineSource } from '../../text/source';
import type { FileRef } from '../../workspace/workspace';
import { isParsable, type Outlined, outlineOf, PARSE_LIMIT, readStreaming, readWhole } from '../open';
import type { Call } from '../tool';
import { bestMatches } from './best-matches';
import { firstLines } from './first-lines';
import type { Listing } from './listing';
import { overview } from './overview';
import { page } from './page';
import type { SkeletonInput } from './request';
import { type Scope, scopeOf } from './scope';

/** All that a skeleton could say about a file. */
export interface Contents {
  listing: Listing;
  language?: string;
  /** Absent for a file without symbols. */
  scope?: Scope;
  unparsed: LineRange[];
}

/** The parse limit does not stand in the way of a log that would not be parsed anyway. */
export async function readForSkeleton(call: Call, file: FileRef): Promise<LineSource> {
  try {
    return await readWhole(call, file, PARSE_LIMIT);
  } catch (error) {
    const isTooLarge = error instanceof KeyholeError && error.code === 'too_large';
    if (!isTooLarge || detectLanguage(call.analyzer.languages, file, '')) throw error;
    return readStreaming(call, file);
  }
}

export async function contentsOf(
  call: Call,
  file: FileRef,
  source: LineSource,
  input: SkeletonInput,
): Promise<Contents> {
  const focus = input.within ? [input.within] : [];
  const outlined = source instanceof Snapshot && isParsable(source) && (await outlineOf(call, file, source, focus));
  if (!outlined) {
    return { listing: await firstLines(source, 'Keyhole does not know the language of this file.'), unparsed: [] };
  }

  const { outline } = outlined;
  const { language } = outline;
  const { lines } = source;
  for (const warning of outline.warnings) call.warnings.add(warning);
  const unparsed = mergeRanges(outline.faults.map((fault) => lines.rangeOf(fault)));
  if (outline.symbols.length === 0) {
    return { listing: await firstLines(source, 'This file has no symbols.'), language, unparsed };
  }

  const scope = scopeOf(outline, lines, input.within);
  const isInScope = (fault: LineRange): boolean => scope.ranges.some((range) => rangesOverlap(fault, range));
  const listing = await listingOf(call, outlined, scope, lines, input);
  return { listing, language, scope, unparsed: unparsed.filter(isInScope) };
}

function listingOf(
  call: Call,
  outlined: Outlined,
  scope: Scope,
  lines: Lines,
  input: SkeletonInput,
): Listing | Promise<Listing> {
  const { query, offset, docs = false } = input;
  if (query) return bestMatches(call, outlined, scope, lines, { ...input, query });
  if (offset !== undefined) return page(outlined.outline, scope, lines, offset, docs);
  return overview(outlined.outline, scope, lines, input);
}
