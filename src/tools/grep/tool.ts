import { mergeRanges } from '../../core/text/ranges';
import { narrowRow, type Row } from '../../core/text/rows';
import { ellipsize, plural } from '../../core/text/strings';
import { fit, mostCharacters, pickedBudget } from '../shared/budget';
import { flag, GUTTER, integer, MAX_TOKENS, PATH, text } from '../shared/input';
import { header, stack } from '../shared/layout';
import { readStreaming } from '../shared/open';
import { type Call, defineTool, type Input, type Reply } from '../tool';
import { formatMatches, formatMatchRow, labellerOf, type Match, readMatch } from './matches';
import { compilePattern, looksLikeRegex } from './pattern';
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

type GrepInput = Input<typeof GREP_INPUT>;

const MOST_MATCHES = 100_000;
const MOST_CONTEXT = 1000;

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
  const pattern = compilePattern(input.pattern, !!input.regex, !!input.ignore_case);
  const file = await call.workspace.resolve(path, 'read');
  const source = await readStreaming(call, file);
  const budget = pickedBudget(call, input.max_tokens);
  // One more than can be shown, to know where the next page starts.
  const scan = new Scan(call, pattern, input.from ?? 1, Math.min(MOST_MATCHES, mostCharacters(budget)) + 1);
  await scan.run(source);

  const label = scan.hits.length > 0 ? await labellerOf(call, file, source) : undefined;
  const matches: Match[] = [];
  let room = mostCharacters(budget);
  for (const hit of scan.hits.slice(0, MOST_MATCHES)) {
    if (room < 0) break;
    const match = await readMatch(
      source,
      hit,
      Math.min(input.context ?? 0, MOST_CONTEXT),
      input.gutter ?? 'numbers',
      label,
    );
    room -= match.row.gutter.length + match.row.text.length + 1;
    matches.push(match);
  }

  const mode = input.regex ? 'regex' : 'literal';
  const nextLine = (shown: Match[]): number | undefined => scan.hits[shown.length]?.line;
  const render = (shown: Match[]): string =>
    stack(
      header(call, file, source, `${plural(scan.total, 'line matches', 'lines match')} (${mode})`),
      scan.total === 0 && !input.regex && looksLikeRegex(input.pattern) && 'For a regular expression, set regex: true.',
      scan.total > 0 && shown.length === 0 && `None is at or after line ${input.from}.`,
      shown.length > 0 && formatMatches(shown).join('\n'),
      nextLine(shown) !== undefined && `[${shown.length} shown. Next: the same with {"from":${nextLine(shown)}}]`,
    );
  const count = await fit(matches.length, (some) => render(matches.slice(0, some)), budget, call);
  const shown =
    count > 0 || matches.length === 0 ? matches.slice(0, count) : await squeeze(matches[0], (match) => render([match]));

  /** Makes a first match fit by giving up its context and then its width. */
  async function squeeze({ row, before, after, symbol }: Match, renderOne: (match: Match) => string): Promise<Match[]> {
    const reduced = (size: number): Match => {
      const context = Math.max(0, size - row.text.length);
      return {
        row: narrowRow(row, size),
        before: context > 0 ? before.slice(-context) : [],
        after: after.slice(0, context),
        symbol,
      };
    };
    call.warnings.add('The match is cut to the budget. Read its lines for more.');
    return [
      reduced(
        await fit(
          row.text.length + Math.max(before.length, after.length),
          (size) => renderOne(reduced(size)),
          budget,
          call,
        ),
      ),
    ];
  }

  // In JSON the line has a field of its own, so the text has a gutter only on request.
  const toText = (row: Row): string => formatMatchRow(input.gutter ? row : { ...row, gutter: '' });
  return {
    file,
    source,
    text: render(shown),
    content: formatMatches(shown).join('\n'),
    ranges: mergeRanges(shown.map(({ row }) => ({ from: row.line, to: row.line }))),
    next: nextLine(shown) === undefined ? undefined : { ...options, from: nextLine(shown) },
    fields: {
      mode,
      total_matches: scan.total,
      matches: shown.map(({ row, before, after, symbol }) => ({
        line: row.line,
        text: toText(row),
        before: before.map(toText),
        after: after.map(toText),
        symbol: symbol && { address: symbol.address, from: symbol.from, to: symbol.to },
      })),
    },
  };
}
