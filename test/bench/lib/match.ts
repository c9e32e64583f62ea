import type { Declaration } from '../oracles/declaration';
import type { SkeletonSymbol } from './keyhole';
import { linesOf, type Source } from './source';

export interface Match {
  declaration: Declaration;
  symbol?: SkeletonSymbol;
}

const bare = (name: string) => name.replace(/[\s'"`[\]$]|^r#/g, '');

/** Names are compared without quotes or spaces, and a qualifier such as `self.` or `Cart::` may precede. */
function hasName(symbol: SkeletonSymbol, declaration: Declaration) {
  const name = bare(symbol.name);
  if (declaration.kind === 'call') return name.includes(bare(declaration.name));
  const wanted = [declaration.name, ...(declaration.aliases ?? [])].map(bare);
  return wanted.some((one) => name === one || name.endsWith(`.${one}`) || name.endsWith(`::${one}`));
}

/** Pairs each declaration with a symbol of its own that has its name on its line. `extras` are the symbols left. */
export function matchSymbols(declarations: Declaration[], symbols: SkeletonSymbol[]) {
  const byLine = new Map<number, SkeletonSymbol[]>();
  for (const symbol of symbols) byLine.set(symbol.line, [...(byLine.get(symbol.line) ?? []), symbol]);
  const free = new Set(symbols);
  const matches = declarations.map((declaration): Match => {
    const symbol = [declaration.line, ...(declaration.otherLines ?? [])]
      .flatMap((line) => byLine.get(line) ?? [])
      .find((candidate) => free.has(candidate) && hasName(candidate, declaration));
    free.delete(symbol);
    return { declaration, symbol };
  });
  return { matches, extras: [...free] };
}

/** Describes a place in `source` on one line, with the code that stands there. */
export function describer(source: Source) {
  const lines = linesOf(source.text);
  return ({ line, kind, name }: { line?: number; kind: string; name: string }, note = '') =>
    line
      ? `${source.absolute}:${line} ${kind} ${name}${note} | ${lines[line - 1]?.trim().slice(0, 80)}`
      : `${source.absolute} ${kind} ${name}${note}`;
}
