import { groupBy } from '../../base/collections';
import {
  encloses,
  type Import,
  isCallable,
  isType,
  lineageOf,
  type Outline,
  type OutlineSymbol,
  parentOf,
  pathOf,
  symbolAtOffset,
} from '../../outline/model';
import { contains } from '../../text/span';
import type { ParsedText } from '../syntax/parsed-text';
import { ownerSegments } from '../syntax/qualified-names';
import { Locals } from './locals';
import type { Names, Reference } from './names';

const MAX_INHERITANCE = 8;
const QUALIFIED_NAME = /^[\\$]?[\p{L}\p{N}_$]+(?:(?:\.|::|\\)[\p{L}\p{N}_$]+)*(?:(?:::)?<[^()]*>)?$/u;

/**
 * Says which symbols of the file a name means. Containers are compared by path, not by position, so a method defined
 * outside its class (a prototype, a Go receiver, a Rust `impl`) finds the other members.
 */
export class Resolver {
  private readonly symbols: OutlineSymbol[];
  private readonly byName: Map<string, OutlineSymbol[]>;
  private readonly paths = new Map<OutlineSymbol, string[]>();
  private readonly nameStarts: Set<number>;
  private readonly locals: Locals;

  constructor(
    private readonly parsed: ParsedText,
    private readonly outline: Outline,
  ) {
    this.symbols = outline.symbols;
    const named = this.symbols.filter(({ kind }) => kind !== 'call');
    this.nameStarts = new Set(named.filter(({ kind }) => kind !== 'impl').map(({ nameStart }) => nameStart));
    this.byName = groupBy(named, ({ name }) => name);
    this.locals = new Locals(
      parsed,
      (at) => this.nameStarts.has(at) || outline.imports.some(({ start, end }) => start <= at && at < end),
    );
  }

  /** Several symbols come back for overloads, and for a getter with its setter. */
  symbolsOf(reference: Reference, names: Names): OutlineSymbol[] {
    const sameName = this.byName.get(reference.name);
    if (!sameName || this.nameStarts.has(reference.start)) return [];
    const candidates = sameName.filter(
      (symbol) => symbol.kind !== 'impl' && (!reference.isCall || symbol.kind !== 'variable'),
    );
    const found = candidates.length > 0 ? this.choose(candidates, reference, names) : [];
    // Of a field and a method with one name, brackets tell which is meant. A function outranks its prototype.
    const isInvoked = this.parsed.input[reference.end] === '(';
    const isUnlikely = (symbol: OutlineSymbol): boolean =>
      isCallable(symbol)
        ? !!symbol.detail || (!isInvoked && found.some(({ kind }) => kind === 'field'))
        : isInvoked && symbol.kind === 'field';
    return found.every(isUnlikely) ? found : found.filter((symbol) => !isUnlikely(symbol));
  }

  private choose(candidates: OutlineSymbol[], reference: Reference, names: Names): OutlineSymbol[] {
    const user = symbolAtOffset(this.symbols, reference.start);
    const { receiver } = reference;
    if (receiver === undefined) {
      const found = this.visible(candidates, reference, user);
      return found.length > 0 && !reference.isCall && this.locals.nearerThan(found[0], reference.name, reference, names)
        ? []
        : found;
    }
    if (this.parsed.grammar.rules.self?.includes(receiver)) return this.ownMembers(candidates, user, 0);
    if (this.parsed.grammar.rules.super?.includes(receiver)) return this.ownMembers(candidates, user, 1);
    if (!QUALIFIED_NAME.test(receiver)) return [];
    const qualifier = ownerSegments(receiver.replaceAll('\\', '.'), []);
    const local = this.locals.nearerThan(candidates[0], qualifier[0], reference, names);
    if (local) return local.isSelf && qualifier.length === 1 ? this.ownMembers(candidates, user, 0) : [];
    return candidates.filter((candidate) => {
      const container = this.container(candidate);
      const shared = Math.min(container.length, qualifier.length);
      return shared > 0 && samePath(container.slice(-shared), qualifier.slice(-shared));
    });
  }

  importOf(reference: Reference, names: Names): Import | undefined {
    if (reference.receiver !== undefined) return undefined;
    const found = this.outline.imports.find((statement) => statement.names.includes(reference.name));
    return found && !this.locals.nearerThan(found, reference.name, reference, names) ? found : undefined;
  }

  /** The candidates that a bare name can mean: those of the nearest container around the user. */
  private visible(candidates: OutlineSymbol[], reference: Reference, user: OutlineSymbol | undefined): OutlineSymbol[] {
    const { implicitSelf, openEnums } = this.parsed.grammar.rules;
    const userPath = user ? this.path(user) : [];
    const inScope = candidates.filter((candidate) => {
      const parent = parentOf(this.symbols, candidate);
      const isOpen = openEnums && parent?.kind === 'enum';
      const container = this.container(isOpen ? parent : candidate);
      const isConstructor = candidate.name === container.at(-1) && candidate.kind === 'method';
      if (!isOpen && this.isMember(candidate) && (!implicitSelf || isConstructor)) return false;
      if (candidate.closure && !contains(candidate.closure, reference)) return false;
      if (parent && isCallable(parent) && !(user && encloses(parent, user))) return false;
      return samePath(container, userPath.slice(0, container.length));
    });
    if (inScope.length === 0) return implicitSelf ? this.ownMembers(candidates, user, 1) : [];
    const nearness = (symbol: OutlineSymbol): number =>
      this.path(symbol).length * 2 ** 32 + (symbol.closure?.start ?? 0);
    const nearest = inScope.reduce((most, symbol) => Math.max(most, nearness(symbol)), 0);
    return inScope.filter((symbol) => nearness(symbol) === nearest);
  }

  /** The candidates that belong to the user's own type, or to a base of it at least `skipped` generations up. */
  private ownMembers(candidates: OutlineSymbol[], user: OutlineSymbol | undefined, skipped: number): OutlineSymbol[] {
    const members = candidates.filter((candidate) => this.isMember(candidate));
    for (const symbol of lineageOf(this.symbols, user)) {
      const isInType = this.isMember(symbol) && !isType(symbol);
      let types = isInType ? [this.path(symbol), this.container(symbol)] : [this.path(symbol)];
      for (let generation = 0; generation < MAX_INHERITANCE && types.length > 0; generation++) {
        const found = members.filter((member) => types.some((type) => samePath(type, this.container(member))));
        if (found.length > 0 && generation >= skipped) return found;
        types = [...new Set(types.flatMap((type) => this.bases(type)))];
      }
      if (isInType || isType(symbol)) break;
    }
    return [];
  }

  /** The paths of the file's types that a type's head names, type arguments aside. */
  private bases(type: string[]): string[][] {
    const typesNamed = (name: string): OutlineSymbol[] => this.byName.get(name)?.filter(isType) ?? [];
    return typesNamed(type.at(-1) ?? '')
      .filter((symbol) => samePath(this.path(symbol), type))
      .flatMap(({ signature, name }) =>
        (signature.replace(/<[^<>]*>|\w+\s*:\s*\w+(?=[,)])/g, '').match(/[\w$]+/g) ?? []).filter(
          (word) => word !== name,
        ),
      )
      .flatMap(typesNamed)
      .map((base) => this.path(base));
  }

  private isMember(symbol: OutlineSymbol): boolean {
    const parent = parentOf(this.symbols, symbol);
    return (
      symbol.kind === 'method' || symbol.kind === 'field' || !!symbol.owner?.length || (!!parent && isType(parent))
    );
  }

  private container(symbol: OutlineSymbol): string[] {
    return this.path(symbol).slice(0, -1);
  }

  private path(symbol: OutlineSymbol): string[] {
    let path = this.paths.get(symbol);
    if (!path) this.paths.set(symbol, (path = pathOf(this.symbols, symbol)));
    return path;
  }
}

function samePath(a: string[], b: string[]): boolean {
  return a.length === b.length && a.every((segment, index) => segment === b[index]);
}
