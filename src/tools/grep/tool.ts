import { mostCharacters, pageBudget } from '../../replies/budget';
import { grepLayout, type GrepResult } from '../../replies/grep';
import { ellipsize } from '../../text/strings';
import { flag, GUTTER, integer, MAX_TOKENS, PATH, text } from '../arguments/types';
import { readStreaming } from '../open';
import { type Call, defineTool, type Input } from '../tool';
import { labellerOf, readMatches } from './matches';
import { compilePattern, hintForNoMatch } from './pattern';
import { Scan } from './scan';

const GREP_INPUT = {
  path: PATH,
  pattern: text().describe('Literal text, unless regex is true'),
  regex: flag().optional(),
  ignore_case: flag().optional(),
  context: integer(0).optional().describe('Lines around each match'),
  from: integer(1).optional().describe('Line to start at'),
  gutter: GUTTER,
  max_tokens: MAX_TOKENS,
};

export type GrepInput = Input<typeof GREP_INPUT>;

const MOST_MATCHES = 100_000;
const MOST_CONTEXT = 200;

export const grepTool = defineTool({
  name: 'keyhole_grep_file',
  title: 'Grep File',
  summary: 'Find matching lines in one file, grouped by the symbol that holds them.',
  description:
    'Find lines in one file of any size, grouped under their enclosing symbol and its range, so that the next read is exact. Use it when you know a string but not the function that holds it. Not for searching several files. Example: {"path":"src/cart.ts","pattern":"out of stock"}',
  icon: 'search',
  readOnly: true,
  input: GREP_INPUT,
  unlisted: [],
  activity: ({ pattern }, fileName) => `Searching ${fileName} for "${ellipsize(pattern, 60)}"`,
  run: grep,
  layout: grepLayout,
});

async function grep(input: GrepInput, call: Call): Promise<GrepResult> {
  const { path, ...options } = input;
  const { regex = false, from = 1, gutter = 'numbers' } = input;
  const pattern = compilePattern(input.pattern, regex, !!input.ignore_case);
  const context = Math.min(input.context ?? 0, MOST_CONTEXT);
  if (input.context && input.context > context) call.warnings.add(`context stops at ${MOST_CONTEXT} lines.`);
  const file = await call.workspace.resolve(path, 'read');
  const source = await readStreaming(call, file);

  const maxLength = mostCharacters(pageBudget(call, input.max_tokens));
  const most = Math.max(1, Math.min(MOST_MATCHES, maxLength));
  // One more than can be shown, to know where the next page starts.
  const scan = new Scan(call, pattern, from, most + 1, maxLength);
  await scan.run(source);
  const { total, hits } = scan;
  const label = hits.length > 0 ? await labellerOf(call, file, source, hits) : undefined;
  const matches = await readMatches(source, hits.slice(0, most), { context, gutter, maxLength, label });

  const isEmpty = hits.length === 0;
  const whyNone =
    total === 0 ? hintForNoMatch(input, source) : isEmpty ? `None is at or after line ${from}.` : undefined;
  return { file, source, total, matches, lines: hits.map(({ line }) => line), whyNone, options };
}
