// Statements and their heads, from each language's own parser. Output is cached by the text of script and files.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { CACHE, cachedJson } from '../lib/cache';
import { condaProgram, run } from '../lib/packages';
import { linesOf, type Source } from '../lib/source';

/**
 * A compound statement, a function or a JSX element has a head, up to `headTo`. The first `if` of a chain spans all of
 * it, and each later branch only itself.
 */
export interface Statement {
  kind: 'simple' | 'compound' | 'function' | 'element';
  from: number;
  to: number;
  headTo: number;
}

export type StatementOracle = (sources: Source[]) => Statement[][];

/** Trees have no node for `else` or `finally`: a script gives the keyword as the kind, and the lines of the body. */
type Printed = [kind: string, from: number, to: number, headTo?: number];

function toStatements(printed: Printed[], { text }: Source): Statement[] {
  const lines = linesOf(text);
  return printed.map(([kind, from, to, headTo]) => {
    if (kind !== 'else' && kind !== 'finally') return { kind, from, to, headTo: headTo || from } as Statement;
    const keyword = new RegExp(`(^|[};])\\s*${kind}\\b`);
    const line = lines.findLastIndex((text, index) => index < from && keyword.test(text)) + 1;
    return { kind: 'compound', from: line, to, headTo: line };
  });
}

function scripted(name: string, command: (script: string) => string[], env = {}): StatementOracle {
  const script = path.join(__dirname, 'scripts', name);
  return (sources) =>
    cachedJson(name, [fs.readFileSync(script, 'utf8'), ...sources.map(({ text }) => text)].join('\0'), () => {
      const [program, ...args] = command(script);
      const output = run(program, [...args, ...sources.map(({ absolute }) => absolute)], {
        env: { ...process.env, ...env },
      }).split('\n');
      return sources.map((source, index) => toStatements(JSON.parse(output[index]), source));
    });
}

export const python = scripted('statements.py', (script) => [
  condaProgram('python', 'python=3.12', 'pyyaml=6.0.3'),
  script,
]);
export const go = scripted('statements.go', (script) => [condaProgram('go', 'go-nocgo=1.26.3'), 'run', script, '--'], {
  GOCACHE: path.join(CACHE, 'go-build'),
  GOTOOLCHAIN: 'local',
  CGO_ENABLED: '0',
});
export const java = scripted('Statements.java', (script) => [condaProgram('java', 'openjdk=17'), script]);
export const ruby = scripted('statements.rb', (script) => [condaProgram('ruby', 'ruby=4.0.6'), script]);

export const typescript: StatementOracle = (sources) =>
  sources.map((source) => {
    const file = ts.createSourceFile(source.path, source.text, ts.ScriptTarget.Latest, true);
    const lineAt = (offset: number) => file.getLineAndCharacterOfPosition(offset).line + 1;
    const printed: Printed[] = [];
    const add = (kind: string, node: ts.Node, headEnd = node.getStart(), end = node.end) =>
      printed.push([kind, lineAt(node.getStart()), lineAt(end), lineAt(headEnd)]);
    const visit = (node: ts.Node) => {
      if (ts.isFunctionLike(node) && 'body' in node && node.body) add('function', node, node.body.pos);
      else if (ts.isIfStatement(node)) {
        const isElseIf = ts.isIfStatement(node.parent) && node.parent.elseStatement === node;
        add('compound', node, node.thenStatement.pos, isElseIf ? node.thenStatement.end : node.end);
        if (node.elseStatement && !ts.isIfStatement(node.elseStatement)) add('else', node.elseStatement);
      } else if (ts.isTryStatement(node)) {
        add('compound', node);
        if (node.finallyBlock) add('finally', node.finallyBlock);
      } else if (ts.isIterationStatement(node, false)) add('compound', node, node.statement.pos);
      else if (ts.isSwitchStatement(node)) add('compound', node, node.caseBlock.pos);
      else if (ts.isCaseOrDefaultClause(node)) add('compound', node, node.statements.pos);
      else if (ts.isCatchClause(node) || ts.isClassLike(node)) add('compound', node);
      else if (ts.isJsxElement(node)) add('element', node, node.openingElement.end);
      else if (ts.isJsxFragment(node)) add('element', node);
      else if (ts.isJsxSelfClosingElement(node)) add('element', node, node.end);
      else if (
        ts.isStatement(node) &&
        !ts.isBlock(node) &&
        !ts.isLabeledStatement(node) &&
        !ts.isModuleDeclaration(node)
      ) {
        add('simple', node);
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
    return toStatements(printed, source);
  });
