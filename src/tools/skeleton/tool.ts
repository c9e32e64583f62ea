import { fit, pickedBudget } from '../../replies/budget';
import { headingOf } from '../../replies/heading';
import { formatRanges } from '../../text/ranges';
import { formatCount, plural } from '../../text/strings';
import { type Call, defineTool, type Reply } from '../tool';
import { contentsOf, readForSkeleton } from './contents';
import type { Body } from './listing';
import { nodeToJson } from './nodes';
import { SKELETON_INPUT, type SkeletonInput } from './request';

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
  run: showSkeleton,
});

async function showSkeleton(input: SkeletonInput, call: Call): Promise<Reply> {
  const { path, ...options } = input;
  const file = await call.workspace.resolve(path, 'read');
  const source = await readForSkeleton(call, file);
  const { listing, language, scope, unparsed } = await contentsOf(call, file, source, input);

  const budget = pickedBudget(call, input.max_tokens);
  const fileTokens = source.estimatedTokens();
  const size = `${plural(source.totalLines, 'line')}, ~${formatCount(fileTokens)} tokens`;
  const faults = unparsed.length > 0 && `Did not parse: ${formatRanges(unparsed)}`;
  const heading = await headingOf(call, file, source, budget, faults);
  const top = heading(scope?.label ? `within ${scope.label}` : size);
  const render = ({ rows }: Body): string => [top, ...rows].join('\n');

  const fitting = await fit(listing.steps, (steps) => render(listing.at(steps)), budget, call);
  const fewest = Math.min(listing.fewestSteps, listing.steps);
  const body = listing.at(Math.max(fitting, fewest));
  const content = body.rows.join('\n');
  return {
    file,
    source,
    content,
    text: render(body),
    ranges: scope?.label ? scope.ranges : [],
    next: body.next && { ...options, ...body.next },
    fields: {
      language: language ?? null,
      file_tokens: fileTokens,
      omitted: body.omitted,
      unparsed,
      symbols: body.nodes.map(nodeToJson),
      preview: scope ? undefined : content,
    },
  };
}
