import { groupBy } from '../../base/collections';
import { isType, lineageOf, type OutlineSymbol, parentOf, pathOf } from '../../outline/model';
import type { ParsedText } from '../syntax/parsed-text';
import { ownerSegments } from '../syntax/qualified-names';

const MAX_INHERITANCE = 8;

/** The segments of an address, such as `['Cart', 'add']`. */
export type Path = string[];

interface Alias {
  name: string;
  start: number;
  type: Path;
}

/**
 * Says which type a symbol belongs to, and which types inherit from which. Types are compared by path, not by
 * position, so a method defined outside its class (a prototype, a Go receiver, a Rust `impl`) finds the other members.
 */
export class Containers {
  private readonly paths = new Map<OutlineSymbol, Path>();
  private readonly lineages = new Map<string, Path[][]>();
  private readonly types: Map<string, OutlineSymbol[]>;
  private readonly aliases: Map<string, Alias[]>;

  constructor(
    parsed: ParsedText,
    private readonly symbols: OutlineSymbol[],
  ) {
    this.types = groupBy(symbols.filter(isType), ({ name }) => name);
    this.aliases = groupBy(readAliases(parsed), ({ name }) => name);
  }

  pathOf(symbol: OutlineSymbol): Path {
    let path = this.paths.get(symbol);
    if (!path) {
      const { owner = [], name, nameStart } = symbol;
      const parent = parentOf(this.symbols, symbol);
      const hasPrefix = parent && pathOf(this.symbols, symbol).length > owner.length + 1;
      path = [...(hasPrefix ? this.pathOf(parent) : []), ...this.unaliased(owner, nameStart), name];
      this.paths.set(symbol, path);
    }
    return path;
  }

  containerOf(symbol: OutlineSymbol): Path {
    return this.pathOf(symbol).slice(0, -1);
  }

  /** After `var pp = Parser.prototype`, `pp` is `Parser`. A name that is assigned again means its latest value. */
  unaliased(qualifier: Path, offset: number): Path {
    return this.aliases.get(qualifier.join('.'))?.findLast(({ start }) => start <= offset)?.type ?? qualifier;
  }

  isMember(symbol: OutlineSymbol): boolean {
    const parent = parentOf(this.symbols, symbol);
    return (
      symbol.kind === 'method' || symbol.kind === 'field' || !!symbol.owner?.length || (!!parent && isType(parent))
    );
  }

  /** What `this` may mean inside `user`, nearest first. */
  selfTypes(user: OutlineSymbol | undefined): Path[] {
    const types: Path[] = [];
    for (const symbol of lineageOf(this.symbols, user)) {
      if (isType(symbol)) return [...types, this.pathOf(symbol)];
      // `shop.Cart = function () { this.add = … }` is a member, and a constructor too.
      if (this.isMember(symbol)) return [...types, this.containerOf(symbol), this.pathOf(symbol)];
      types.push(this.pathOf(symbol));
    }
    return types;
  }

  typesNamed(name: string): Path[] {
    return this.types.get(name)?.map((type) => this.pathOf(type)) ?? [];
  }

  /** The `members` of the first of `types` that has any: its own, or a base's at least `skipped` generations up. */
  membersOf(types: Path[], members: OutlineSymbol[], skipped = 0): OutlineSymbol[] {
    for (const generation of types.flatMap((type) => this.generations(type).slice(skipped))) {
      const found = members.filter((member) => includesPath(generation, this.containerOf(member)));
      if (found.length > 0) return found;
    }
    return [];
  }

  /** Whether the type of `member` inherits from one of `types`. */
  isInSubtype(member: OutlineSymbol, types: Path[]): boolean {
    const bases = this.generations(this.containerOf(member)).slice(1).flat();
    return types.some((type) => includesPath(bases, type));
  }

  /** The type, then its bases, then theirs. */
  private generations(type: Path): Path[][] {
    const key = type.join('\n');
    let generations = this.lineages.get(key);
    if (!generations) {
      this.lineages.set(key, (generations = []));
      for (let types = [type]; types.length > 0 && generations.length < MAX_INHERITANCE;) {
        generations.push(types);
        types = [...new Set(types.flatMap((one) => this.bases(one)))];
      }
    }
    return generations;
  }

  /** The file's types that a type's head names, type arguments and typed parameters aside. */
  private bases(type: Path): Path[] {
    return (this.types.get(type.at(-1) ?? '') ?? [])
      .filter((symbol) => samePath(this.pathOf(symbol), type))
      .flatMap(({ signature, name }) =>
        (signature.replace(/<[^<>]*>|\w+\s*:\s*\w+(?=[,)])/g, '').match(/[\w$]+/g) ?? []).filter(
          (word) => word !== name,
        ),
      )
      .flatMap((name) => this.typesNamed(name));
  }
}

function readAliases({ grammar, input, tree }: ParsedText): Alias[] {
  const { typeAlias } = grammar.rules;
  return [...(typeAlias ? input.matchAll(grammar.pattern(typeAlias, 'g')) : [])]
    .filter(({ index }) => !/comment|string/.test(tree.rootNode.descendantForIndex(index)?.type ?? ''))
    .map(({ 1: name, 2: type, index }) => ({ name, start: index, type: ownerSegments(type, []) }));
}

export function samePath(a: Path, b: Path): boolean {
  return a.length === b.length && a.every((segment, index) => segment === b[index]);
}

function includesPath(paths: Path[], path: Path): boolean {
  return paths.some((other) => samePath(other, path));
}
