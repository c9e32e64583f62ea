import { groupBy } from '../../core/groups';
import { type Span, trimmedEnd } from '../../core/text/span';
import type { Fact } from './facts';
import type { Grammar } from './grammar';
import { unquote } from './wording';

/** A definition fact that has won its name, and spans its whole statement. */
export interface Declaration extends Fact {
  kind: string;
  inner: Span;
  name: string;
}

const LONGEST_KEYWORDS = 48;

export function has({ properties }: Fact, property: string): boolean {
  return properties !== undefined && property in properties;
}

/** `facts` are sorted, outer first. */
export function toDeclarations(grammar: Grammar, facts: Fact[], text: string): Declaration[] {
  const winners = new Map<number, Fact | 'import'>();
  const wrappers = new Map<string, Fact>();
  for (const fact of facts) {
    if (!fact.inner || fact.inner.end <= fact.inner.start) continue;
    const rival = winners.get(fact.inner.start);
    if (fact.role === 'wrapper') wrappers.set(`${fact.inner.start} ${fact.inner.end}`, fact);
    // `const fs = require('fs')` is an import, not a variable.
    else if (fact.role === 'import') winners.set(fact.inner.start, 'import');
    else if (rival !== 'import' && (!rival || fact.pattern < rival.pattern)) winners.set(fact.inner.start, fact);
  }

  const { keywords } = grammar.rules;
  const leadingKeywords = keywords && grammar.pattern(`(?<![\\w$.])(?:(?:${keywords.join('|')})[ \\t]+)+$`);
  const declarations = [...winners.values()]
    .filter((fact) => fact !== 'import')
    .map((fact) => {
      const inner = fact.inner as Span;
      let { start, end } = fact;
      for (
        let wrapper;
        wrappers.size > 0 && (wrapper = wrappers.get(`${start} ${end}`)) && wrapper.end - wrapper.start > end - start;
      ) {
        ({ start, end } = wrapper);
      }
      if (leadingKeywords && text[start - 1] === ' ') {
        start -= leadingKeywords.exec(text.slice(Math.max(0, start - LONGEST_KEYWORDS), start))?.[0].length ?? 0;
      }
      end = trimmedEnd(text, { start, end });
      const name = fact.properties?.name ?? unquote(text.slice(inner.start, inner.end));
      return { ...fact, kind: fact.kind ?? 'function', inner, name, start, end: text[end] === ';' ? end + 1 : end };
    });
  extendToRest(declarations, text);
  return shareSpans(declarations);
}

/** `namespace Shop;` holds all that follows it, up to the next of its kind. */
function extendToRest(declarations: Declaration[], text: string): void {
  declarations
    .filter((declaration) => has(declaration, 'rest'))
    .forEach((declaration, index, all) => {
      declaration.bodyStart ??= declaration.end;
      declaration.end = trimmedEnd(text, { start: declaration.start, end: all[index + 1]?.start ?? text.length });
    });
}

/** `a.x = a.y = function z() {}` is one statement with three names. The outermost comes last, and gets the children. */
function shareSpans(declarations: Declaration[]): Declaration[] {
  const byBody = groupBy(declarations, (declaration) =>
    declaration.kind === 'call' || declaration.bodyStart === undefined
      ? -1 - declaration.inner.start
      : declaration.bodyStart,
  );
  return [...byBody.values()].flatMap((group) => {
    if (group.length === 1) return group;
    const [{ start, end }] = group;
    return group
      .filter((one) => !has(one, 'fallback') || !group.some((other) => other !== one && other.name === one.name))
      .map((declaration) => ({ ...declaration, start, end }))
      .reverse();
  });
}
