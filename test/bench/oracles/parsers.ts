// Each language's own parser, run through a script in scripts/. Output is cached by the text of script and files.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { CACHE, cachedJson } from '../lib/cache';
import { condaEnvironment, condaProgram, debianFiles, run } from '../lib/packages';
import type { Source } from '../lib/source';
import type { Declaration, Key } from './declaration';

export type Oracle<T> = (sources: Source[]) => T[][];

/** `command` gives the program and the arguments that precede the files. */
export function scripted<T>(name: string, command: (script: string) => string[], env = {}): Oracle<T> {
  const script = path.join(__dirname, 'scripts', name);
  return (sources) =>
    cachedJson(name, [fs.readFileSync(script, 'utf8'), ...sources.map(({ text }) => text)].join('\0'), () => {
      const [program, ...args] = command(script);
      const files = sources.map(({ absolute }) => absolute);
      const lines = run(program, [...args, ...files], { env: { ...process.env, ...env } })
        .trimEnd()
        .split('\n');
      if (lines.length !== files.length)
        throw new Error(`${name} answered for ${lines.length} of ${files.length} files.`);
      return lines.map((line) => JSON.parse(line));
    });
}

const withPython = <T>(mode: string) =>
  scripted<T>('declarations.py', (script) => [condaProgram('python', 'python=3.12', 'pyyaml=6.0.3'), script, mode]);

export const python = withPython<Declaration>('python');
export const yaml = withPython<Key>('yaml');
export const toml = withPython<Key>('toml');

export const go = scripted<Declaration>(
  'declarations.go',
  (script) => [condaProgram('go', 'go-nocgo=1.26.3'), 'run', script, '--'],
  { GOCACHE: path.join(CACHE, 'go-build'), GOTOOLCHAIN: 'local', CGO_ENABLED: '0' },
);

export const java = scripted<Declaration>('Declarations.java', (script) => [
  condaProgram('java', 'openjdk=17'),
  script,
]);

export const kotlin = scripted<Declaration>('KotlinDeclarations.java', (script) => {
  const environment = condaEnvironment('kotlin=2.3.20', 'openjdk=17');
  const compiler = path.join(environment, 'libexec/kotlin/lib/kotlin-compiler.jar');
  return [path.join(environment, 'bin/java'), '-cp', compiler, script];
});

export const ruby = scripted<Declaration>('declarations.rb', (script) => [condaProgram('ruby', 'ruby=4.0.6'), script]);

export const php = scripted<Declaration>('declarations.php', (script) => [
  condaProgram('php', 'php=8.5.9'),
  script,
  path.join(debianFiles('php-parser=4.15.4'), 'usr/share/php/PhpParser/autoload.php'),
]);

/** Bash cannot print its syntax tree, so this is shfmt's parser. */
export const bash: Oracle<Declaration> = (sources) =>
  sources.map(({ text }) =>
    cachedJson('shfmt', text, () => {
      const found: Declaration[] = [];
      const tree = run(condaProgram('shfmt', 'go-shfmt=3.13.1'), ['--to-json', '-ln', 'bash'], { input: text });
      JSON.parse(tree, (_, node) => {
        if (node?.Type !== 'FuncDecl') return node;
        found.push({ name: node.Name.Value, kind: 'function', line: node.Name.Pos.Line, to: node.End.Line });
        return node;
      });
      return found;
    }),
  );

/** The TypeScript compiler's JSON parser, since `JSON.parse` gives no positions. */
export const json: Oracle<Key> = (sources) =>
  sources.map((source) => {
    const file = ts.parseJsonText(source.path, source.text);
    const lineAt = (position: number) => file.getLineAndCharacterOfPosition(position).line + 1;
    const keysOf = (node: ts.Node, parents: Key['path']): Key[] => {
      if (ts.isArrayLiteralExpression(node)) return node.elements.flatMap((item, i) => keysOf(item, [...parents, i]));
      if (!ts.isObjectLiteralExpression(node)) return [];
      return node.properties.filter(ts.isPropertyAssignment).flatMap((property) => {
        const path = [...parents, (property.name as ts.StringLiteral).text];
        const key = { path, line: lineAt(property.getStart(file)), to: lineAt(property.end) };
        return [key, ...keysOf(property.initializer, path)];
      });
    };
    return keysOf(file.statements[0].expression, []);
  });
