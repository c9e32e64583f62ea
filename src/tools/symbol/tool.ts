import { fit, fitRows, namedBudget, pickedBudget, rowOptions } from '../../replies/budget';
import { headingOf } from '../../replies/heading';
import { stack } from '../../replies/layout';
import { describeMisses, noSymbolsInLanguage, toMisses } from '../misses';
import { outlineOf, PARSE_LIMIT, readWhole } from '../open';
import { type Call, defineTool, type Reply } from '../tool';
import { extrasOf } from './extras';
import { SymbolReply } from './reply';
import { SYMBOL_INPUT, type SymbolInput } from './request';
import { select } from './selection';
import { rowsOfAll, type SymbolRow } from './text';

const NAMED_IN_ACTIVITY = 3;

export const symbolTool = defineTool({
  name: 'keyhole_read_symbol',
  title: 'Read Symbol',
  summary: 'Read a function, class, section or key by name, with what it uses and what uses it.',
  description:
    'Read whole functions, classes, Markdown sections or config keys by name in one call, with what they use and what uses them in that file. Use it instead of searching and reading a range whenever you know the name. It does not look in other files. Example: {"path":"src/cart.ts","symbols":["Cart.add"]}',
  icon: 'symbol-method',
  readOnly: true,
  input: SYMBOL_INPUT,
  unlisted: ['offset', 'from', 'to', 'column'],
  activity({ symbols }, fileName) {
    const named = symbols.slice(0, NAMED_IN_ACTIVITY).join(', ');
    const others = symbols.length - NAMED_IN_ACTIVITY;
    return others > 0 ? `Reading ${named} and ${others} more in ${fileName}` : `Reading ${named} in ${fileName}`;
  },
  run: readSymbols,
});

async function readSymbols(input: SymbolInput, call: Call): Promise<Reply> {
  const file = await call.workspace.resolve(input.path, 'read');
  const snapshot = await readWhole(call, file, PARSE_LIMIT);
  const outlined = await outlineOf(call, file, snapshot, input.symbols);
  if (!outlined) throw noSymbolsInLanguage(file);

  const { outline } = outlined;
  const { lines } = snapshot;
  const { portions, missed } = select(input, outline, lines);
  const missing = toMisses(outline.symbols, missed, { outline, lines });

  const named = namedBudget(call, input.max_tokens);
  const allRows = await rowsOfAll(snapshot, portions, rowOptions(call, named, input.gutter));
  const findings = { input, lines, portions, ...(await extrasOf(call, input, outlined, snapshot, allRows)) };
  const heading = await headingOf(call, file, snapshot, named, missing.length > 0 && describeMisses(missing));
  const render = (rows: SymbolRow[], extras: number): string =>
    stack(heading(), new SymbolReply(findings, rows, extras).text());

  // What was named comes first, and its dependencies get the room that is left.
  const rows = await fitRows(allRows, (some) => render(some, 0), named, call);
  const picked = pickedBudget(call, input.max_tokens, Buffer.byteLength(render(rows, 0)));
  const extras = await fit(findings.extras.length, (some) => render(rows, some), picked, call);
  const reply = new SymbolReply(findings, rows, extras);
  return {
    file,
    source: snapshot,
    text: stack(heading(), reply.text()),
    content: reply.content,
    ranges: reply.ranges,
    next: reply.next,
    fields: { symbols: reply.toJson(), missing, omitted_helpers: reply.leftOut.length },
  };
}
