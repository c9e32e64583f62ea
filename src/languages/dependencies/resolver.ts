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
  symbolAtOffset,
} from '../../outline/model';
import { contains, type Span } from '../../text/span';
import type { ParsedText } from '../syntax/parsed-text';
import { ownerSegments } from '../syntax/qualified-names';
import { Containers, samePath } from './containers';
import { Locals } from './locals';
import type { Names, Reference } from './names';

const QUALIFIED_NAME = /^[\\$]?[\p{L}\p{N}_$]+(?:(?:\.|::|\\)[\p{L}\p{N}_$]+)*(?:(?:::)?<[^()]*>)?$/u;

/** What a name means among the symbols of its file. */
export interface Targets {
  /** Several for overloads, and for a getter with its setter. */
  sure: OutlineSymbol[];
  /** Members that it means if the receiver has the right type, which names alone cannot tell. */
  possible: OutlineSymbol[];
  /** Whether the receiver is the user's own instance. */
  isOnSelf?: boolean;
}

const NONE: Targets = { sure: [], possible: [] };

/** Says which symbols of the file a name means, from scopes and receivers. It knows no types of values. */
export class Resolver {
  private readonly symbols: OutlineSymbol[];
  private readonly byName: Map<string, OutlineSymbol[]>;
  private readonly nameStarts: Set<number>;
  private readonly locals: Locals;
  private readonly containers: Containers;

  constructor(
    private readonly parsed: ParsedText,
    private readonly outline: Outline,
  ) {
    this.symbols = outline.symbols;
    const named = this.symbols.filter(({ kind }) => kind !== 'call' && kind !== 'impl');
    this.nameStarts = new Set(named.map(({ nameStart }) => nameStart));
    this.byName = groupBy(named, ({ name }) => name);
    this.containers = new Containers(parsed, this.symbols);
    this.locals = new Locals(
      parsed,
      (at) => this.nameStarts.has(at) || outline.imports.some(({ start, end }) => start <= at && at < end),
    );
  }

  targetsOf(reference: Reference, names: Names): Targets {
    if (this.nameStarts.has(reference.start)) return NONE;
    const candidates = this.byName.get(reference.name)?.filter(({ kind }) => !reference.isCall || kind !== 'variable');
    if (!candidates?.length) return NONE;
    const user = symbolAtOffset(this.symbols, reference.start);
    const targets =
      reference.receiver === undefined
        ? this.ofBareName(candidates, reference, names, user)
        : this.ofMember(candidates, reference, names, user);
    return { ...targets, sure: this.likeliest(targets.sure, reference) };
  }

  /** The import that binds `name`, which is the reference's own or that of its receiver. */
  importOf(name: string, reference: Reference, names: Names): Import | undefined {
    const found = this.outline.imports.find((statement) => statement.names.includes(name));
    return found && !this.locals.nearerThan(found, name, reference, names) ? found : undefined;
  }

  isInvoked({ end }: Span): boolean {
    return this.parsed.input[end] === '(';
  }

  /** Of a field and a method with one name, brackets tell which is meant. A function outranks its prototype. */
  private likeliest(found: OutlineSymbol[], reference: Reference): OutlineSymbol[] {
    const isInvoked = this.isInvoked(reference);
    const isUnlikely = (symbol: OutlineSymbol): boolean =>
      isCallable(symbol)
        ? !!symbol.detail || (!isInvoked && found.some(({ kind }) => kind === 'field'))
        : isInvoked && symbol.kind === 'field';
    return found.every(isUnlikely) ? found : found.filter((symbol) => !isUnlikely(symbol));
  }

  private ofBareName(candidates: OutlineSymbol[], reference: Reference, names: Names, user?: OutlineSymbol): Targets {
    const { containers } = this;
    const isHidden = (target: Span): boolean =>
      !reference.isCall && !!this.locals.nearerThan(target, reference.name, reference, names);
    const visible = this.visible(candidates, reference, user);
    if (!this.parsed.grammar.rules.implicitSelf)
      return visible.length === 0 || isHidden(visible[0]) ? NONE : { sure: visible, possible: [] };

    const members = candidates.filter((candidate) => containers.isMember(candidate));
    const types = containers.selfTypes(user);
    const sure = visible.length > 0 ? visible : containers.membersOf(types, members, 1);
    if (isHidden(sure[0] ?? candidates[0])) return NONE;
    if (sure.length > 0) {
      const isOnSelf = members.includes(sure[0]);
      return { sure, possible: isOnSelf ? this.overrides(members, user) : [], isOnSelf };
    }
    // In Kotlin's `cart.apply { add(item) }` the receiver is not written.
    const isCall = (reference.isCall || this.isInvoked(reference)) && !this.importOf(reference.name, reference, names);
    return { sure, possible: isCall ? members.filter(isCallable) : this.overrides(members, user) };
  }

  private ofMember(candidates: OutlineSymbol[], reference: Reference, names: Names, user?: OutlineSymbol): Targets {
    const { containers } = this;
    const { receiver = '' } = reference;
    const { self, super: bases, globals } = this.parsed.grammar.rules;
    const members = candidates.filter((candidate) => containers.isMember(candidate));
    const unknown = { sure: [], possible: members };
    if (self?.includes(receiver)) return this.ofSelf(members, reference, user);
    if (bases?.includes(receiver))
      return { sure: containers.membersOf(containers.selfTypes(user), members, 1), possible: [] };
    if (!QUALIFIED_NAME.test(receiver)) return unknown;

    const written = ownerSegments(receiver.replaceAll('\\', '.'), []);
    const local = this.locals.nearerThan(candidates[0], written[0], reference, names);
    if (local) return local.isSelf && written.length === 1 ? this.ofSelf(members, reference, user) : unknown;

    const qualifier = containers.unaliased(written, reference.start);
    const sure = candidates.filter((candidate) => {
      const container = containers.containerOf(candidate);
      const shared = Math.min(container.length, qualifier.length);
      return shared > 0 && samePath(container.slice(-shared), qualifier.slice(-shared));
    });
    if (sure.length > 0) return { sure, possible: [] };
    if (qualifier.length !== 1) return unknown;
    // `Child.create()` may mean `Base.create`.
    const inherited = containers.membersOf(containers.typesNamed(qualifier[0]), members);
    if (inherited.length > 0) return { sure: inherited, possible: [] };
    // `path.join()` and `Math.max()` mean nothing of this file.
    return globals?.includes(qualifier[0]) || this.importOf(qualifier[0], reference, names) ? NONE : unknown;
  }

  private ofSelf(members: OutlineSymbol[], reference: Reference, user?: OutlineSymbol): Targets {
    const sure = this.containers.membersOf(this.containers.selfTypes(user), members);
    // The members of all unnamed objects, as in `extend({ add() {} })`, have the same empty path.
    const isUnnamed = sure.length > 0 && this.containers.containerOf(sure[0]).length === 0;
    if (isUnnamed && members.length > 1) return { sure: [], possible: members };
    // Outside a class `this` may be anything, and a call that the class lacks may come from a mixin.
    const isOpen = sure.length === 0 && (this.isInvoked(reference) || !lineageOf(this.symbols, user).some(isType));
    return { sure, possible: isOpen ? members : this.overrides(members, user), isOnSelf: true };
  }

  /** `this.step()` in a base class may run a subclass's `step`. */
  private overrides(members: OutlineSymbol[], user?: OutlineSymbol): OutlineSymbol[] {
    const types = this.containers.selfTypes(user);
    return members.filter((member) => this.containers.isInSubtype(member, types));
  }

  /** The candidates that a bare name can mean: those of the nearest container around the user. */
  private visible(candidates: OutlineSymbol[], reference: Reference, user?: OutlineSymbol): OutlineSymbol[] {
    const { containers } = this;
    const { implicitSelf, openEnums } = this.parsed.grammar.rules;
    const userPath = user ? containers.pathOf(user) : [];
    const inScope = candidates.filter((candidate) => {
      const parent = parentOf(this.symbols, candidate);
      const isOpen = openEnums && parent?.kind === 'enum';
      const container = containers.containerOf(isOpen ? parent : candidate);
      const isConstructor = candidate.name === container.at(-1) && candidate.kind === 'method';
      if (!isOpen && containers.isMember(candidate) && (!implicitSelf || isConstructor)) return false;
      if (candidate.closure && !contains(candidate.closure, reference)) return false;
      if (parent && isCallable(parent) && !(user && encloses(parent, user))) return false;
      return samePath(container, userPath.slice(0, container.length));
    });
    const nearness = (symbol: OutlineSymbol): number =>
      containers.pathOf(symbol).length * 2 ** 32 + (symbol.closure?.start ?? 0);
    const nearest = inScope.reduce((most, symbol) => Math.max(most, nearness(symbol)), 0);
    return inScope.filter((symbol) => nearness(symbol) === nearest);
  }
}
