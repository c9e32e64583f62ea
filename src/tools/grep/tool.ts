import { type Budget, fit, mostCharacters, pickedBudget } from '../../replies/budget';
import { headingOf } from '../../replies/heading';
import { stack } from '../../replies/layout';
import { mergeRanges } from '../../text/ranges';
import { ellipsize, plural } from '../../text/strings';
import { readStreaming } from '../open';
import { type Call, defineTool, type Reply } from '../tool';
import { hintForNoMatch } from './hints';
import { labellerOf } from './labels';
import { type Match, readMatches, shrink, sizeOf } from './matches';
import { compilePattern } from './pattern';
import { cutNote, formatMatches, matchToJson } from './reply';
import { GREP_INPUT, type GrepInput } from './request';
import { Scan } from './scan';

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
});

async function grep(input: GrepInput, call: Call): Promise<Reply> {
  const { path, ...options } = input;
  const { regex = false, from = 1, gutter = 'numbers' } = input;
  const pattern = compilePattern(input.pattern, regex, !!input.ignore_case);
  const context = Math.min(input.context ?? 0, MOST_CONTEXT);
  if (input.context && input.context > context) call.warnings.add(`context stops at ${MOST_CONTEXT} lines.`);
  const file = await call.workspace.resolve(path, 'read');
  const source = await readStreaming(call, file);

  const budget = pickedBudget(call, input.max_tokens);
  const maxLength = mostCharacters(budget);
  const most = Math.max(1, Math.min(MOST_MATCHES, maxLength));
  // One more than can be shown, to know where the next page starts.
  const scan = new Scan(call, pattern, from, most + 1, maxLength);
  await scan.run(source);
  const { total, hits } = scan;
  const label = hits.length > 0 ? await labellerOf(call, file, source, hits) : undefined;
  const matches = await readMatches(source, hits.slice(0, most), { context, gutter, maxLength, label });

  const mode = regex ? 'regex' : 'literal';
  const whyNone = total === 0 ? hintForNoMatch(input, source) : `None is at or after line ${from}.`;
  const heading = await headingOf(call, file, source, budget, hits.length === 0 && whyNone);
  const top = heading(`${plural(total, 'line matches', 'lines match')} (${mode})`);
  const render = (shown: Match[]): string => {
    if (shown.length === 0) return top;
    const nextHit = hits.at(shown.length);
    const nextNote = nextHit && `[${shown.length} shown. Next: the same with {"from":${nextHit.line}}]`;
    return stack(top, formatMatches(shown), cutNote(shown, matches[0]), nextNote);
  };

  const shown = await fitMatches(matches, render, budget, call);
  const nextHit = hits.at(shown.length);
  return {
    file,
    source,
    text: render(shown),
    content: formatMatches(shown),
    ranges: mergeRanges(shown.map(({ row }) => ({ from: row.line, to: row.line }))),
    next: nextHit && { ...options, from: nextHit.line },
    fields: { mode, total_matches: total, matches: shown.map((match) => matchToJson(match, !!input.gutter)) },
  };
}

/** The leading matches that fit. If not even one does, less of the first, so that paging always moves on. */
async function fitMatches(
  matches: Match[],
  render: (shown: Match[]) => string,
  budget: Budget,
  call: Call,
): Promise<Match[]> {
  const count = await fit(matches.length, (some) => render(matches.slice(0, some)), budget, call);
  if (count > 0 || matches.length === 0) return matches.slice(0, count);
  const [first] = matches;
  const size = await fit(sizeOf(first), (some) => render([shrink(first, some)]), budget, call);
  return [shrink(first, size)];
}
