import type { Fact } from './facts';
import type { Grammar } from './grammar';
import { codeEnd, type Piece } from './pieces';

/** The declaration that a piece's first line announces. */
export function nameFromHead(grammar: Grammar, piece: Piece): Fact | undefined {
  const { heads = {}, memberHead, leadIn } = grammar.rules;
  const line = piece.lines.find(({ code }) => !grammar.test(leadIn, code));
  if (!line) return undefined;
  const start = line.start + line.indent;
  const end = codeEnd(piece);
  for (const [kind, head] of [...Object.entries(heads), ['member', memberHead] as const]) {
    const name = head && grammar.pattern(head, 'd').exec(line.code)?.indices?.[1];
    if (!name) continue;
    const inner = { start: start + name[0], end: start + name[1] };
    const beforeBody = /^.*?\)[^(){}]*(?=\{)/.exec(line.code.slice(name[1]));
    const bodyStart = beforeBody ? inner.end + beforeBody[0].length : line.end;
    const fact: Fact = { role: 'definition', kind, start, end, inner, bodyStart, pattern: -1 };
    return kind === 'member' ? { ...fact, kind: 'method', properties: { parent: 'class' } } : fact;
  }
  return undefined;
}
