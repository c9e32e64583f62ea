// Oracles that are parsers from npm.
import { createRequire } from 'node:module';
import { npmInstalled } from '../lib/packages';
import type { Declaration } from './declaration';
import type { Oracle } from './parsers';

const load = (spec: string) => createRequire(`${npmInstalled(spec)}/`)(spec.replace(/@[^@]*$/, ''));

/** What `describe` gives for each node of a tree of plain objects. */
function collect(node, describe: (node, parents) => Declaration | undefined, parents = []): Declaration[] {
  if (typeof node !== 'object' || node === null) return [];
  const own = describe(node, parents);
  const lineage = node.type ? [node, ...parents] : parents;
  return [...(own ? [own] : []), ...Object.values(node).flatMap((child) => collect(child, describe, lineage))];
}

/** Functions, whether declared, assigned or in a table. */
export const lua: Oracle<Declaration> = (sources) =>
  sources.map(({ text }) =>
    collect(load('luaparse@0.3.1').parse(text, { locations: true, luaVersion: '5.3' }), (node, [parent]) => {
      if (node.type !== 'FunctionDeclaration') return undefined;
      const target = node.identifier ?? parent.key ?? parent.variables?.[parent.init.indexOf(node)];
      const name = target?.identifier ?? target;
      return name?.name && { name: name.name, kind: 'function', line: name.loc.start.line, to: node.loc.end.line };
    }),
  );

/** Types, objects and methods, abstract ones too. */
export const scala: Oracle<Declaration> = (sources) =>
  sources.map(({ text, path }) => {
    const tree = load('scalameta-parsers@4.14.2').parseSource(text, { dialect: 'Scala211' });
    if (tree.error) throw new Error(`Scalameta cannot parse ${path}: ${tree.error}`);
    const lineAt = (offset: number) => text.slice(0, offset).split('\n').length;
    return collect(tree, ({ type, name, pos }) =>
      /^(Defn\.(Class|Trait|Object|Def|Macro|Type)|Decl\.(Def|Type)|Pkg\.Object)$/.test(type)
        ? { name: name.value, kind: type, line: lineAt(name.pos.start), to: lineAt(pos.end) }
        : undefined,
    );
  });

/** Stages, and each variable of an ARG or ENV. */
export const dockerfile: Oracle<Declaration> = (sources) =>
  sources.map(({ text }) => {
    const file = load('dockerfile-ast@0.7.1').DockerfileParser.parse(text);
    const stages = file.getFROMs().map((from) => ({
      name: from.getBuildStage() ?? from.getArguments()[0].getValue(),
      kind: 'stage',
      line: from.getRange().start.line + 1,
    }));
    const variables = [...file.getARGs(), ...file.getENVs()].flatMap((instruction) =>
      instruction.getProperties().map((property) => ({
        name: property.getName(),
        kind: 'variable',
        line: property.getNameRange().start.line + 1,
        to: instruction.getRange().end.line + 1,
      })),
    );
    return [...stages, ...variables];
  });
