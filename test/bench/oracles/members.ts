// A file's methods, and what each `x.name` in it means, from the TypeScript compiler and Python's ast.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { cachedJson } from '../lib/cache';
import { condaProgram, run } from '../lib/packages';
import type { Source } from '../lib/source';
import { isFunction, unwrap } from './typescript-bindings';

export interface Members {
  /** `at` is an offset inside the declaration, and identifies it. */
  methods: { name: string; at: number }[];
  /** `targets` are the declarations of this file that it means, or null if the oracle cannot tell. */
  references: { name: string; at: number; isCall: boolean; targets: number[] | null }[];
}

const SCRIPT = path.join(__dirname, 'scripts/members.py');

export const pythonMembers = ({ absolute, text }: Source): Members =>
  cachedJson('members', fs.readFileSync(SCRIPT, 'utf8') + text, () =>
    JSON.parse(run(condaProgram('python', 'python=3.12', 'pyyaml=6.0.3'), [SCRIPT, absolute])),
  );

export const typescriptMembers = ({ absolute, text }: Source): Members =>
  cachedJson('members', fs.readFileSync(__filename, 'utf8') + text, () => {
    const options = {
      allowJs: true,
      noEmit: true,
      types: [],
      lib: ['lib.es2022.d.ts'],
      target: ts.ScriptTarget.ES2022,
    };
    const program = ts.createProgram([absolute], { ...options, moduleResolution: ts.ModuleResolutionKind.Bundler });
    const [checker, file] = [program.getTypeChecker(), program.getSourceFile(absolute)];
    const members: Members = { methods: [], references: [] };
    const nameStart = (node: ts.Node) => (ts.getNameOfDeclaration(node as ts.Declaration) ?? node).getStart();
    const visit = (node: ts.Node) => {
      const name = methodName(node);
      if (name) members.methods.push({ name: name.getText(), at: name.getStart() });
      const member = ts.isPropertyAccessExpression(node) ? node.name : ts.isQualifiedName(node) && node.right;
      if (member && !name) {
        const declarations = checker.getSymbolAtLocation(member)?.declarations;
        members.references.push({
          name: member.text,
          at: member.getStart(),
          isCall: ts.isCallExpression(node.parent) && node.parent.expression === node,
          targets: declarations?.filter((one) => one.getSourceFile() === file).map(nameStart) ?? null,
        });
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
    return members;
  });

const isAssignment = (node: ts.Node): node is ts.BinaryExpression =>
  ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;

/** Of a method or its signature, a property that holds a function, or the `x.name` that one is assigned to. */
function methodName(node: ts.Node): ts.Node | undefined {
  const holdsFunction = (value?: ts.Expression) =>
    value && (isAssignment(value) ? holdsFunction(value.right) : isFunction(unwrap(value)));
  if (ts.isMethodDeclaration(node) || (ts.isMethodSignature(node) && ts.isInterfaceDeclaration(node.parent)))
    return node.name;
  if (ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node))
    return holdsFunction(node.initializer) && ts.isIdentifier(node.name) ? node.name : undefined;
  const { parent } = node;
  const isAssigned = ts.isPropertyAccessExpression(node) && isAssignment(parent) && parent.left === node;
  return isAssigned && holdsFunction(parent.right) ? node.name : undefined;
}
