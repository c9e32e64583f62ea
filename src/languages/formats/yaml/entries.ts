import { CST } from 'yaml';
import { trimmedEnd } from '../../../text/span';
import { addChild, type Entry, newEntry } from '../data/entry';

const TRIVIA = new Set(['space', 'newline', 'comment', 'comma']);

const marksOf = (tokens: CST.SourceToken[] = []): CST.SourceToken[] => tokens.filter(({ type }) => !TRIVIA.has(type));
const endOf = ({ offset, source }: { offset: number; source: string }): number => offset + source.length;

/** A document that parsed, as an entry that starts at its `---`. */
export function documentEntry({ start, value }: CST.Document, text: string): Entry | undefined {
  if (!value) return undefined;
  const entry = newEntry(0, marksOf(start)[0]?.offset ?? value.offset);
  readValue(entry, [], value, text);
  return entry;
}

/** @param marks what stands before the value: an indicator, an anchor, a tag */
function readValue(entry: Entry, marks: CST.SourceToken[], value: CST.Token | undefined, text: string): void {
  const last = marks.at(-1);
  if (last) entry.end = endOf(last);
  const anchor = marks.find(({ type }) => type === 'anchor');
  if (anchor) entry.anchor = anchor.source.slice(1);
  entry.valueStart =
    marks.find(({ type }) => type === 'anchor' || type === 'tag')?.offset ?? value?.offset ?? entry.end;
  if (!value) return;

  if (value.type === 'block-scalar') {
    const header = value.props.reduce((sum, token) => sum + ('source' in token ? token.source.length : 0), 0);
    entry.end = trimmedEnd(text, { start: value.offset, end: endOf(value) + header });
  } else if (value.type === 'flow-collection') {
    entry.end = endOf(value.end[0]);
    // An unquoted placeholder of a template happens to parse, as a map in a map.
    if (text.startsWith('{{', value.offset)) return;
    entry.shape = value.start.source === '{' ? 'map' : 'array';
    for (const item of value.items) (entry.shape === 'map' ? addPair : addItem)(entry, item, text);
  } else if (value.type === 'block-map' || value.type === 'block-seq') {
    for (const item of value.items) (value.type === 'block-map' ? addPair : addItem)(entry, item, text);
  } else if ('source' in value) {
    entry.end = endOf(value);
  }
}

function addItem(parent: Entry, item: CST.CollectionItem, text: string): void {
  const marks = marksOf(item.start);
  const first = marks[0] ?? item.key ?? marksOf(item.sep)[0] ?? item.value;
  if (!first) return;
  const entry = addChild(parent, newEntry(parent.count, first.offset));
  // In `[a: 1]` the item is a map of one key.
  if (item.sep) addPair(entry, item, text);
  else readValue(entry, marks, item.value, text);
  parent.end = Math.max(parent.end, entry.end);
}

function addPair(parent: Entry, { start, key, sep, value }: CST.CollectionItem, text: string): void {
  const first = marksOf(start)[0] ?? key ?? marksOf(sep)[0];
  if (!first) return;
  const keySpan = newEntry('', first.offset);
  readValue(keySpan, marksOf(start), key ?? undefined, text);
  const name = CST.resolveAsScalar(key, false, () => undefined)?.value ?? text.slice(keySpan.valueStart, keySpan.end);
  const entry = addChild(parent, newEntry(name, first.offset, keySpan.end));
  readValue(entry, marksOf(sep), value, text);
  parent.end = Math.max(parent.end, entry.end);
}
