import type { Entry } from '../data/entry';
import { documentEntry } from './entries';
import { parseYaml } from './syntax';

/** Each costs a run of the library. */
const MOST_OPENED = 10_000;
const LONGEST_OPENED = 100_000;
const OPENS_BRACKET = /(?:[!&]\S*\s+){0,2}[[{]/y;

/** Indentation says nothing of what `[a, b]` and `{a: 1}` hold, so the library reads each such value by itself. */
export function openBrackets(root: Entry, text: string): void {
  let opened = 0;
  const visit = (entry: Entry): void => {
    if (entry.children) return entry.children.forEach(visit);
    const { valueStart, end } = entry;
    OPENS_BRACKET.lastIndex = valueStart;
    if (end - valueStart > LONGEST_OPENED || !OPENS_BRACKET.test(text) || opened++ >= MOST_OPENED) return;
    const syntax = parseYaml(text.slice(valueStart, end), valueStart);
    const document = syntax?.errors.length === 0 ? syntax.documents.at(0) : undefined;
    const value = document && documentEntry(document, text);
    if (value) Object.assign(entry, { shape: value.shape, count: value.count, children: value.children });
  };
  visit(root);
}
