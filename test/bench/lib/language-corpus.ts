// Real files for each language, chosen by a rule that never looks at Keyhole's results: of the files in the named
// packages that have 300 to 20,000 lines and are neither fixtures nor generated code, the 30 first by hash of path,
// with at most ten of one name.
import fs from 'node:fs';
import path from 'node:path';
import * as ctags from '../oracles/ctags';
import type { Declaration, Key } from '../oracles/declaration';
import * as parsers from '../oracles/parsers';
import { typescriptDeclarations } from '../oracles/typescript';
import { cachedJson, digest } from './cache';
import { debianFiles, npmFiles } from './packages';
import { linesOf, loadSource, type Source } from './source';

export interface Language {
  /** `name@version` is from npm, `name=version` from Debian. */
  packages: string[];
  files: RegExp;
  /** Admits a file with no extension by its first line. */
  shebang?: RegExp;
  oracle: string;
  declarations?: parsers.Oracle<Declaration>;
  keys?: parsers.Oracle<Key>;
  foundTarget?: number;
}

const REACT_NATIVE = 'react-native@0.81.4';
const OPENAPI = '@readme/oas-examples@8.2.2';
const CRATES = [
  'librust-web-sys-dev=0.3.60',
  'librust-winapi-dev=0.3.9',
  'librust-clap-dev=4.0.32',
  'librust-reqwest-dev=0.11.13',
  'librust-hyper-dev=0.14.19',
];

// prettier-ignore
export const LANGUAGES: Record<string, Language> = {
  python: { packages: ['node-gyp@13.2.0'], files: /\.py$/, oracle: 'ast', declarations: parsers.python },
  go: { packages: ['golang-1.19-src=1.19.8'], files: /\/src\/.*\.go$/, oracle: 'go/ast', declarations: parsers.go },
  rust: { packages: ['@temporalio/core-bridge@1.28.0'], files: /\.rs$/, oracle: 'Ctags', declarations: ctags.rust },
  java: { packages: [REACT_NATIVE], files: /\.java$/, oracle: 'javac', declarations: parsers.java },
  c: { packages: ['nodegit@0.27.0'], files: /\.c$/, oracle: 'Ctags', declarations: ctags.c, foundTarget: 0.97 },
  cpp: { packages: [REACT_NATIVE], files: /\.cpp$|^ReactCommon\/(?!.*\/ios\/).*\.h$/, oracle: 'Ctags', declarations: ctags.cpp, foundTarget: 0.97 },
  csharp: { packages: ['com.neuecc.unirx@7.1.0'], files: /\.cs$/, oracle: 'Ctags', declarations: ctags.csharp },
  ruby: { packages: ['libruby3.1=3.1', REACT_NATIVE], files: /\.rb$/, oracle: 'Prism', declarations: parsers.ruby },
  php: { packages: ['php-symfony-console=5.4', 'php-symfony-http-foundation=5.4', 'php-symfony-dependency-injection=5.4'], files: /\.php$/, oracle: 'PHP-Parser', declarations: parsers.php },
  kotlin: { packages: [REACT_NATIVE], files: /\.kt$/, oracle: 'kotlinc', declarations: parsers.kotlin },
  bash: { packages: ['dracut-core=059', 'lxc-templates=3.0.4', 'bats=1.8.2'], files: /\.(sh|bash)$/, shebang: /^#!.*\b(ba)?sh\b/, oracle: 'shfmt', declarations: parsers.bash },
  tsx: { packages: ['ra-ui-materialui@5.15.7'], files: /\.tsx$/, oracle: 'tsc', declarations: (sources) => sources.map(typescriptDeclarations) },
  json: { packages: [OPENAPI, 'rust-web-src=1.96.0'], files: /\.json$/, oracle: 'tsc', keys: parsers.json },
  yaml: { packages: [OPENAPI, 'ansible-core=2.14', 'rust-web-src=1.96.0'], files: /\.ya?ml$/, oracle: 'PyYAML', keys: parsers.yaml },
  toml: { packages: ['rust-web-src=1.96.0', ...CRATES], files: /\.toml$|\/Cargo\.lock$/, oracle: 'tomllib', keys: parsers.toml },
};

const FIXTURE = /(^|\/)(testdata|test_data|fixtures|tests\/ui)\//;
const GENERATED_CODE = /Code generated .* DO NOT EDIT/;
const FILES = { least: 20, most: 30, ofOneName: 10 };

const sameName = (a: string, b: string) => path.basename(a) === path.basename(b);

const fetchPackage = (spec: string) => (spec.includes('=') ? debianFiles(spec) : npmFiles(spec));

export function languageCorpus(name: string): Source[] {
  const language = LANGUAGES[name];
  const roots = language.packages.map(fetchPackage);
  const rule = [fs.readFileSync(__filename, 'utf8'), ...roots].join();
  const chosen = cachedJson(`corpus-${name}`, rule, () =>
    roots
      .flatMap((root) =>
        filesIn(root)
          .filter((file) => qualifies(language, root, file))
          .map((file) => ({ root, file })),
      )
      .sort((a, b) => (digest(a.file) < digest(b.file) ? -1 : 1))
      .filter(
        ({ file }, index, all) =>
          all.slice(0, index).filter((other) => sameName(other.file, file)).length < FILES.ofOneName,
      )
      .slice(0, FILES.most)
      .sort((a, b) => (a.root + a.file < b.root + b.file ? -1 : 1)),
  );
  if (chosen.length < FILES.least) throw new Error(`Only ${chosen.length} ${name} files qualify: add a package.`);
  return chosen.map(({ root, file }) => loadSource(root, file));
}

function filesIn(root: string, folder = ''): string[] {
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const file = path.posix.join(folder, entry.name);
    return entry.isDirectory() ? filesIn(root, file) : entry.isFile() ? [file] : [];
  });
}

function qualifies({ files, shebang }: Language, root: string, file: string) {
  const byName = files.test(file);
  if (FIXTURE.test(file) || !(byName || (shebang && !path.extname(file)))) return false;
  const { text } = loadSource(root, file);
  const lines = linesOf(text).length;
  return (byName || shebang.test(text)) && lines >= 300 && lines <= 20_000 && !GENERATED_CODE.test(text);
}
