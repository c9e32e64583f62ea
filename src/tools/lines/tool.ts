import { LIMITS } from '../../core/limits';
import { clampRanges, formatRanges } from '../../core/text/ranges';
import type { Row } from '../../core/text/rows';
import type { LineSource } from '../../core/text/source';
import { formatCount, plural } from '../../core/text/strings';
import { fitRows, lineWidth, mostCharacters, namedBudget } from '../shared/budget';
import { formatLabelled, header, type ShownRange, stack, toRanges } from '../shared/layout';
import { readStreaming, readWhole } from '../shared/open';
import { readRanges } from '../shared/read-ranges';
import { type Call, defineTool, type Reply } from '../tool';
import { afterPage, restOfLine, restOfLongLines, type Selection } from '../shared/continuation';
import { LINES_INPUT, type LinesInput, requestedRanges } from './request';
import { type Changes, changesSince } from './since';

const LISTED_REMOVALS = 20;

export const linesTool = defineTool({
  name: 'keyhole_read_lines',
  title: 'Read Lines',
  summary: 'Read line ranges of a text file of any size, or what changed since an earlier read.',
  description:
    'Read exact lines (1-based, inclusive) of any text file, however large; with no range, the whole file. Use it for ranges from a skeleton or grep, for logs, and for small files. Not for a whole function or section: use keyhole_read_symbol. Example: {"path":"app.log","from":80,"to":102}',
  icon: 'list-selection',
  readOnly: true,
  input: LINES_INPUT,
  unlisted: ['offset', 'limit', 'max_lines'],
  activity(input, fileName) {
    if (input.since) return `Reading what changed in ${fileName}`;
    const ranges = requestedRanges(input);
    if (ranges[0].to < Infinity) return `Reading lines ${formatRanges(ranges, 3)} of ${fileName}`;
    return ranges[0].from > 1 ? `Reading ${fileName} from line ${ranges[0].from}` : `Reading ${fileName}`;
  },
  run: readLines,
});

async function readLines(input: LinesInput, call: Call): Promise<Reply> {
  const requested = requestedRanges(input);
  const file = await call.workspace.resolve(input.path, 'read');
  const whole = input.since ? await readWhole(call, file, { bytes: LIMITS.editBytes, purpose: 'compare' }) : undefined;
  const changes = whole && changesSince(call, file, whole, input.since ?? '');
  const source = whole ?? (await readStreaming(call, file));
  const wanted = changes?.ranges ?? clampRanges(requested, source.totalLines);

  const { gutter, max_tokens } = input;
  const withOptions = (selection?: Selection): Reply['next'] => selection && { ...selection, gutter, max_tokens };
  const render = (rows: Row[]): string => {
    const ranges = toRanges(rows);
    const rest = withOptions(afterPage(wanted, rows));
    const longLine = rows.slice(0, -1).find((row) => row.rest > 0);
    return stack(
      header(call, file, source, describe(ranges, source, changes)),
      changes && changes.removed.length > 0 && describeRemovals(changes),
      ranges.length === 1 ? ranges[0].content : ranges.length > 1 && formatLabelled(ranges),
      longLine && `[Long lines are cut. The first goes on: ${JSON.stringify(restOfLine(longLine))}]`,
      rest && `[Cut. Next: ${JSON.stringify(rest)}]`,
    );
  };

  const budget = namedBudget(call, max_tokens);
  const options = {
    gutter: gutter ?? 'none',
    width: lineWidth(call),
    offset: (input.column ?? 1) - 1,
    maxLength: mostCharacters(budget),
  };
  const rows = await fitRows(await readRanges(source, wanted, options), render, budget, call);
  const ranges = toRanges(rows);
  const last = rows.at(-1);
  return {
    file,
    source,
    ranges,
    text: render(rows),
    content: ranges.map(({ content }) => content).join('\n'),
    next: withOptions(afterPage(wanted, rows) ?? restOfLongLines(rows)),
    fields: {
      ranges,
      start_line: rows[0]?.line ?? null,
      end_line: last?.line ?? null,
      lines_shown: rows.length,
      truncated: rows.length < source.totalLines || rows.some(({ offset, rest }) => offset > 0 || rest > 0),
      more_content: !changes || last ? (last?.line ?? requested[0].from - 1) < source.totalLines : false,
      removed: changes?.removed,
    },
  };
}

function describe(ranges: ShownRange[], source: LineSource, changes: Changes | undefined): string {
  const total = formatCount(source.totalLines);
  if (ranges.length > 0) return `${changes ? 'changed ' : ''}lines ${formatRanges(ranges, 4)} of ${total}`;
  if (changes) return `${changes.removed.length > 0 ? 'no new lines' : 'no lines changed'} of ${total}`;
  return `no lines shown; the file has ${plural(source.totalLines, 'line')}, ~${formatCount(source.estimatedTokens())} tokens`;
}

function describeRemovals({ removed }: Changes): string {
  const listed = removed.slice(0, LISTED_REMOVALS).map(({ after, count }) => `${count} after line ${after}`);
  return `Lines removed: ${listed.join(', ')}${removed.length > listed.length ? `, and in ${removed.length - listed.length} more places` : ''}`;
}
