import { contains, type Span } from '../../text/span';
import type { ParsedText } from '../syntax/parsed-text';
import { type Binding, type Names, readNames, type Reference, type Scope, wordsIn } from './names';

/** Finds the parameters and local variables that hide a name. */
export class Locals {
  private readonly searched = new Map<string, Binding[]>();

  /** @param declared whether the name at an offset is a symbol's or an import's own, and so no local */
  constructor(
    private readonly parsed: ParsedText,
    private readonly declared: (offset: number) => boolean,
  ) {}

  /** The binding that `name` means at `reference`, if one lies nearer to it than `target` does. */
  nearerThan(target: Span, name: string, reference: Reference, known: Names): Binding | undefined {
    let outermost: Scope | undefined;
    for (let scope = reference.scope; scope && !surrounds(scope, target); scope = scope.parent) outermost = scope;
    if (!outermost) return undefined;
    const within = outermost;
    const bindings = contains(known.span, within) ? (known.bindings.get(name) ?? []) : this.search(name, within);
    const visible = bindings.filter(
      ({ scope, from, start }) =>
        scope &&
        contains(within, scope) &&
        contains(scope, reference) &&
        from <= reference.start &&
        !this.declared(start),
    );
    return visible.some(({ isOuter }) => isOuter) ? undefined : visible.at(-1);
  }

  /** Every binding of a name is a place where that word stands, so only those places are queried. */
  private search(name: string, scope: Span): Binding[] {
    const key = `${scope.start} ${scope.end} ${name}`;
    let found = this.searched.get(key);
    if (!found) {
      const words = [...wordsIn(this.parsed.input, name, scope)];
      found = words.flatMap((word) => readNames(this.parsed, word).bindings.get(name) ?? []);
      this.searched.set(key, found);
    }
    return found;
  }
}

/** A function's own scope may span exactly the function. */
function surrounds(scope: Span, target: Span): boolean {
  return contains(scope, target) && !contains(target, scope);
}
