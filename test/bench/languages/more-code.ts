import path from 'node:path';
import { debianSources } from '../lib/debian-sources';
import type { Language } from '../lib/language-corpus';
import { condaEnvironment, condaProgram } from '../lib/packages';
import type { Declaration } from '../oracles/declaration';
import { lua, scala } from '../oracles/libraries';
import { scripted } from '../oracles/parsers';
import { swift } from '../oracles/tags';

const DART = 'dart-sdk=3.12.1';
const dart = scripted<Declaration>('dart-outline.mjs', (script) => [
  process.execPath,
  script,
  condaProgram('dart', DART),
]);
const elixir = scripted<Declaration>('declarations.exs', (script) => {
  const programs = path.join(condaEnvironment('elixir=1.19.5'), 'bin');
  return ['env', `PATH=${programs}:${process.env.PATH}`, 'ELIXIR_ERL_OPTIONS=+fnu', 'elixir', script];
});

// prettier-ignore
export const languages: Record<string, Language> = {
  lua: { packages: ['lua-penlight=1.13.1', 'luarocks=3.8.0'], files: /\.lua$/, oracle: 'luaparse', declarations: lua },
  dart: { packages: [() => condaEnvironment(DART)], files: /\.dart$/, oracle: 'Dart analysis server', declarations: dart },
  scala: { packages: [() => debianSources('scala')], files: /\/src\/(library|reflect|compiler)\/.*\.scala$/, oracle: 'Scalameta', declarations: scala },
  elixir: { packages: [() => debianSources('elixir-lang')], files: /\.ex$/, oracle: 'Code.string_to_quoted', declarations: elixir },
  swift: { packages: ['expo-modules-core@2.5.0'], files: /\.swift$/, leastLines: 150, oracle: 'a line pattern in Ctags', declarations: swift },
};
