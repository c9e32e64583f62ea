import { fitRows, namedBudget, rowOptions } from '../../replies/budget';
import { untilCut } from '../../replies/continuation';
import { headingOf } from '../../replies/heading';
import { stack } from '../../replies/layout';
import { clampRanges, formatRanges } from '../../text/ranges';
import { readRanges, type Row } from '../../text/rows';
import { readStreaming } from '../open';
import { type Call, defineTool, type Reply } from '../tool';
import { LinesReply } from './reply';
import { LINES_INPUT, type LinesInput, requestedRanges } from './request';
import { changesSince, changesToJson, describeDeletions } from './since';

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
    if (ranges[0].to < ranges[0].from) return `Counting the lines of ${fileName}`;
    if (ranges[ranges.length - 1].to < Infinity) return `Reading lines ${formatRanges(ranges, 3)} of ${fileName}`;
    return ranges[0].from > 1 ? `Reading ${fileName} from line ${ranges[0].from}` : `Reading ${fileName}`;
  },
  run: readLines,
});

async function readLines(input: LinesInput, call: Call): Promise<Reply> {
  const requested = requestedRanges(input);
  const file = await call.workspace.resolve(input.path, 'read');
  const source = await readStreaming(call, file);
  const changes = input.since ? changesSince(call, file, source, input.since) : undefined;
  const ranges = changes?.ranges ?? clampRanges(requested, source.totalLines);

  const budget = namedBudget(call, input.max_tokens);
  const heading = await headingOf(call, file, source, budget, changes && describeDeletions(changes));
  const replyOf = (rows: Row[]): LinesReply => new LinesReply({ input, source, ranges, changes, budget }, rows);
  const render = (reply: LinesReply): string => stack(heading(reply.summary()), reply.body(), ...reply.notes());

  const offset = (input.column ?? 1) - 1;
  const read = await readRanges(source, ranges, { ...rowOptions(call, budget, input.gutter), offset });
  const rows = input.column ? untilCut(read) : read;
  const reply = replyOf(await fitRows(rows, (some) => render(replyOf(some)), budget, call));
  return {
    file,
    source,
    text: render(reply),
    content: reply.ranges.map(({ content }) => content).join('\n'),
    ranges: reply.ranges,
    next: reply.next,
    fields: { ...reply.toJson(requested[0].from), ...(changes && changesToJson(changes)) },
  };
}
