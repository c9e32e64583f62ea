import type { Node } from 'web-tree-sitter';
import { groupBy } from '../../base/collections';
import { contains, outerFirst, type Span, touches } from '../../text/span';
import { spanOf } from '../syntax/facts';
import type { ParsedText } from '../syntax/parsed-text';

/** A use of a name. */
export interface Reference extends Span {
  name: string;
  /** What stands before the dot, if it is a member. */
  receiver?: string;
  /** A call in a language where no variable can hide a function. */
  isCall?: boolean;
  /** The innermost scope around it. */
  scope?: Scope;
}

/** A parameter or local variable. */
export interface Binding extends Span {
  name: string;
  scope?: Scope;
  /** The name means this binding from here to the end of its scope. */
  from: number;
  /** Whether it stands for the enclosing type's instance, as a Go receiver does. */
  isSelf: boolean;
  /** Whether it only declares that the name is the outer one, as Python's `global` does. */
  isOuter: boolean;
}

export interface Scope extends Span {
  isFunction: boolean;
  parent?: Scope;
}

export interface Names {
  span: Span;
  references: Reference[];
  bindings: Map<string, Binding[]>;
}

/** Where several patterns capture one node, the role listed first wins. */
const ROLES = ['self', 'outer', 'local.function', 'local', 'member', 'ignored', 'call', 'reference'];
/** All that `references.scm` may capture, besides names that start with `_`. */
export const REFERENCE_CAPTURES = [...ROLES, 'receiver', 'declaration', 'start', 'scope', 'scope.function'];

const LONGEST_RECEIVER = 120;
const MASKED_NAME = /"""[^]*?"""|"(?:[^"\\\n]|\\.)*"|\w+\s*(?:=|:(?!:))|(\w+)/g;

interface Occurrence extends Span {
  role: string;
  receiver?: Node;
  declaration?: Node;
}

/** Runs `references.scm` over `span` alone: over a whole large file it would take many times the parse. */
export function readNames(parsed: ParsedText, span: Span): Names {
  const { grammar, tree, input } = parsed;
  const scopes: Scope[] = [];
  const occurrences = new Map<number, Occurrence>();
  for (const { captures } of grammar.matches('references', tree, span)) {
    const captured = (wanted: string): Node | undefined => captures.find(({ name }) => name === wanted)?.node;
    for (const { name: role, node } of captures) {
      if (role.startsWith('scope')) {
        const start = (captured('start') ?? node).startIndex;
        scopes.push({ start, end: node.endIndex, isFunction: role === 'scope.function' });
      }
      if (!ROLES.includes(role) || node.startIndex < span.start || node.startIndex >= span.end) continue;
      const known = occurrences.get(node.startIndex);
      if (known && ROLES.indexOf(known.role) <= ROLES.indexOf(role)) continue;
      occurrences.set(node.startIndex, {
        ...spanOf(node),
        role,
        receiver: captured('receiver'),
        declaration: captured('declaration'),
      });
    }
  }

  const references: Reference[] = [];
  const bindings: Binding[] = [];
  let scope: Scope | undefined;
  for (const item of [...scopes, ...occurrences.values()].sort(outerFirst)) {
    while (scope && !contains(scope, item)) scope = scope.parent;
    if (!('role' in item)) {
      scope = Object.assign(item, { parent: scope });
      continue;
    }
    const { start, end, role, receiver, declaration } = item;
    const name = input.slice(start, end);
    if (role === 'reference' || role === 'call') references.push({ start, end, name, scope, isCall: role === 'call' });
    else if (role === 'member') references.push({ start, end, name, scope, receiver: receiverText(receiver, input) });
    else if (role !== 'ignored') {
      const home = role === 'local.function' ? enclosingFunction(scope) : scope;
      bindings.push({
        start,
        end,
        name,
        scope: home,
        from: declaration?.endIndex ?? 0,
        isSelf: role === 'self',
        isOuter: role === 'outer',
      });
      if (role === 'outer') references.push({ start, end, name, scope });
    }
  }
  for (const reference of maskedReferences(parsed, span)) references.push(reference);
  return { span, references, bindings: groupBy(bindings, ({ name }) => name) };
}

/** The names in annotations that the parser never saw. Strings and the labels of arguments are skipped. */
function* maskedReferences({ attached, text }: ParsedText, span: Span): Generator<Reference> {
  for (const { start, end } of attached.filter((one) => touches(one, span))) {
    let previous: Reference | undefined;
    for (const { 1: name, index } of text.slice(start, end).matchAll(MASKED_NAME)) {
      if (!name) continue;
      const at = start + index;
      const receiver = text[at - 1] === '.' ? (previous?.name ?? '') : undefined;
      previous = { start: at, end: at + name.length, name, receiver };
      if (contains(span, previous)) yield previous;
    }
  }
}

/** The places in `span` where `name` stands as a whole word, in code or not. */
export function* wordsIn(text: string, name: string, span: Span): Generator<Span> {
  const stretch = text.slice(span.start, span.end);
  for (let at = stretch.indexOf(name); at >= 0 && name !== ''; at = stretch.indexOf(name, at + name.length)) {
    const isJoined = /\w/.test(stretch[at - 1] ?? '') || /\w/.test(stretch[at + name.length] ?? '');
    if (!isJoined) yield { start: span.start + at, end: span.start + at + name.length };
  }
}

function receiverText(receiver: Node | undefined, input: string): string {
  if (!receiver || receiver.endIndex - receiver.startIndex > LONGEST_RECEIVER) return '';
  return input.slice(receiver.startIndex, receiver.endIndex);
}

function enclosingFunction(scope: Scope | undefined): Scope | undefined {
  let found = scope;
  while (found && !found.isFunction) found = found.parent;
  return found;
}
