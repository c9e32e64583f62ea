import assert from 'node:assert/strict';
import fc from 'fast-check';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

export const tokens = (text) => countTokens(text, { disallowedSpecial: new Set() });
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const rows = (count) => times(count, (index) => `row ${index + 1}\n`).join('');
export const spans = ({ ranges }) => ranges.map(({ from, to }) => [from, to]);
export const check = (property, numRuns = 25) => fc.assert(property, { seed: 2024, numRuns, endOnFailure: true });

/** The lines of a text, worked out apart from the code under test. */
export const linesOf = (text) => (text === '' ? [] : text.replace(/(\r\n|\r|\n)$/, '').split(/\r\n|\r|\n/));

const word = fc.constantFrom('a', 'hit', ' ', '\t', '}', 'größe', '山川', '🦊', '<|endoftext|>', '\f', '\u2028');
const shortLine = fc.array(word, { maxLength: 12 }).map((words) => words.join(''));
const longLine = fc
  .tuple(word, word, fc.integer({ min: 1500, max: 3000 }))
  .map(([a, b, count]) => (a + b).repeat(count).slice(0, 9000).toWellFormed());
const ending = fc.constantFrom('\n', '\r\n', '\r');

export const anyText = (longShare = 0) =>
  fc
    .tuple(
      fc.array(
        fc.tuple(fc.oneof({ arbitrary: shortLine, weight: 30 }, { arbitrary: longLine, weight: longShare }), ending),
        { maxLength: 80, size: 'max' },
      ),
      shortLine,
    )
    .map(([lines, last]) => lines.flat().join('') + last);

/** Every reply, from `input` on, until `next` is null. */
export async function pages(t, tool, input, callOptions = {}) {
  const replies = [];
  for (let next = input; next; next = replies.at(-1).next) {
    assert.ok(replies.length < 2000, 'paging does not end');
    replies.push({ asked: next, ...(await t.ok(tool, { ...next, path: input.path }, callOptions)) });
  }
  return replies;
}

/** Puts the lines of pages in their places. A page that was asked for with a column must join without a gap. */
export function assemble(replies, partsOf) {
  const lines = new Map();
  for (const reply of replies) {
    partsOf(reply).forEach(({ from, content }, part) =>
      content.split('\n').forEach((shown, index) => {
        const skipped = part === 0 && index === 0 ? (reply.asked.column ?? 1) - 1 : 0;
        const known = lines.get(from + index) ?? '';
        assert.ok(shown.isWellFormed() && known.length >= skipped);
        lines.set(from + index, known.slice(0, skipped) + shown.replace(/ …\[\+[\d,]+ chars\]$/, ''));
      }),
    );
  }
  return lines;
}

/** The arguments in the last note of a text reply. */
export const nextInText = (text) => JSON.parse(/Next: (?:the same with )?(\{.*\})[^\n]*\]$/.exec(text)?.[1] ?? 'null');

export const functions = (count, name = 'step') =>
  times(
    count,
    (i) =>
      `/** Step ${i}. */\nfunction ${name}${i}(first: number, second: string) {\n  return ${name}${i + 1}(first, '山🦊');\n}\n`,
  ).join('');
