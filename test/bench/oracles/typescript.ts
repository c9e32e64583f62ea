// Symbols as the tool reference defines them, found with the TypeScript compiler. Left out, so neither required nor
// held against a skeleton: `require` bindings, destructuring, computed assignments, and locals bound to a wrapped
// function, which syntax cannot tell from `items.map(() => …)`.
import ts from 'typescript';
import type { Source } from '../lib/source';
import type { Declaration } from './declaration';
import { bindingOf, isFunction, nameText, unwrap } from './typescript-bindings';

export interface TypeScriptDeclaration extends Declaration {
  from: number;
  to: number;
  /** Where the code starts, after the comments above it. */
  codeFrom: number;
  inFunction: boolean;
}

interface Found {
  kind: string;
  /** The first is the main name. A string stands for a name that has no node. */
  names: (ts.Node | string)[];
  /** The node whose lines the symbol covers. */
  extent: ts.Node;
}

export const parse = (source: Source) => ts.createSourceFile(source.path, source.text, ts.ScriptTarget.Latest, true);

export function typescriptDeclarations(source: Source): TypeScriptDeclaration[] {
  const file = parse(source);
  const lineAt = (position: number) => file.getLineAndCharacterOfPosition(position).line + 1;
  const declarations: TypeScriptDeclaration[] = [];
  const signatures = new Map<ts.Node, { end: number; declaration: TypeScriptDeclaration }>();

  const add = (node: ts.Node, { kind, names, extent }: Found) => {
    const [name, ...aliases] = names.map((one) => (typeof one === 'string' ? one : nameText(one)));
    const [line, ...otherLines] = names.map((one) => lineAt((typeof one === 'string' ? node : one).getStart()));
    const [from, codeFrom, to] = [firstLine(extent, lineAt), lineAt(extent.getStart()), lineAt(extent.end)];
    const inFunction = Boolean(ts.findAncestor(node.parent, ts.isFunctionLike));
    let declaration = { name, kind, line, from, codeFrom, to, inFunction, aliases, otherLines };
    const previous = signatures.get(node.parent);
    if (previous?.end === node.pos && previous.declaration.name === name && canOverload(node)) {
      declaration = Object.assign(previous.declaration, { to });
      declaration.otherLines.push(line);
    } else {
      declarations.push(declaration);
    }
    if (canOverload(node) && !node.body) signatures.set(node.parent, { end: node.end, declaration });
  };
  const visit = (node: ts.Node) => {
    const found = classify(node);
    if (found) add(node, found);
    ts.forEachChild(node, visit);
  };
  visit(file);
  return declarations;
}

const canOverload = (node: ts.Node) =>
  ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isConstructorDeclaration(node);

const isTopLevel = (statement: ts.Node) => ts.isSourceFile(statement.parent) || ts.isModuleBlock(statement.parent);

function classify(node: ts.Node): Found | undefined {
  const named = (kind: string, name: ts.Node | string) => ({ kind, names: [name], extent: node });
  if (ts.isFunctionDeclaration(node)) return named('function', node.name ?? 'default');
  if (ts.isClassDeclaration(node)) return named('class', node.name ?? 'default');
  if (ts.isInterfaceDeclaration(node)) return named('interface', node.name);
  if (ts.isEnumDeclaration(node)) return named('enum', node.name);
  if (ts.isTypeAliasDeclaration(node) && isTopLevel(node)) return named('type', node.name);
  if (ts.isModuleDeclaration(node) && !ts.isModuleDeclaration(node.parent)) return named('namespace', node.name);
  if (ts.isConstructorDeclaration(node)) return named('method', 'constructor');
  if (ts.isMethodDeclaration(node) || (ts.isAccessor(node) && isImplemented(node))) return named('method', node.name);
  if (isFunction(node) || ts.isClassExpression(node)) {
    const kind = ts.isClassExpression(node) ? 'class' : 'function';
    const binding = bindingOf(node);
    return binding ? { kind, ...binding } : node.name && named(kind, node.name);
  }
  if (ts.isVariableDeclaration(node) && isTopLevelValue(node)) {
    const alone = (node.parent as ts.VariableDeclarationList).declarations.length === 1;
    return { kind: 'variable', names: [node.name], extent: alone ? node.parent.parent : node };
  }
  return ts.isCallExpression(node) ? classifyCall(node) : undefined;
}

const isImplemented = ({ parent }: ts.Node) => ts.isClassLike(parent) || ts.isObjectLiteralExpression(parent);

function isTopLevelValue({ name, parent, initializer }: ts.VariableDeclaration) {
  if (!ts.isIdentifier(name) || !ts.isVariableStatement(parent.parent) || !isTopLevel(parent.parent)) return false;
  if (!initializer) return true;
  let value = unwrap(initializer);
  while (ts.isBinaryExpression(value) && value.operatorToken.kind === ts.SyntaxKind.EqualsToken) value = value.right;
  return !isFunction(value) && !ts.isClassExpression(value) && !/^require\(/.test(value.getText());
}

/** A test or a route, which is a statement of its own; or a wrapped function assigned at the top level. */
function classifyCall(call: ts.CallExpression): Found | undefined {
  if (!call.arguments.some(isFunction)) return undefined;
  const [first] = call.arguments;
  if (ts.isStringLiteralLike(first) && ts.isExpressionStatement(call.parent)) {
    return { kind: 'call', names: [first, call.expression], extent: call.parent };
  }
  const binding = bindingOf(call);
  const assigned = binding && ts.isExpressionStatement(binding.extent) && isTopLevel(binding.extent);
  return assigned ? { kind: 'function', ...binding } : undefined;
}

/** Climbs over the comments directly above, but not one that trails other code. */
function firstLine(node: ts.Node, lineAt: (position: number) => number) {
  const { text } = node.getSourceFile();
  let line = lineAt(node.getStart());
  for (const comment of (ts.getLeadingCommentRanges(text, node.pos) ?? []).reverse()) {
    const trailsCode = text.slice(text.lastIndexOf('\n', comment.pos) + 1, comment.pos).trim() !== '';
    if (trailsCode || lineAt(comment.end) < line - 1) break;
    line = lineAt(comment.pos);
  }
  return line;
}
