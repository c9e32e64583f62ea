// Universal Ctags as the oracle for languages whose own parser is not simple to install.
import { cachedJson } from '../lib/cache';
import { condaProgram, run } from '../lib/packages';
import { linesOf, type Source } from '../lib/source';
import type { Declaration } from './declaration';
import type { Oracle } from './parsers';

interface Tag extends Declaration {
  scopeKind: string;
  /** The text of its line. */
  code: string;
}

const CTAGS = 'universal-ctags=6.2.20260329.0';
export const ctagsProgram = () => condaProgram('ctags', CTAGS);

function tagsOf(source: Source, options: string[]): Tag[] {
  const args = [
    '--options=NONE',
    ...options,
    '--sort=no',
    '--extras=-{anonymous}',
    '-x',
    '--_xformat=%N\t%K\t%n\t%e\t%p',
  ];
  const output = cachedJson('ctags', CTAGS + args + source.text, () => run(ctagsProgram(), [...args, source.absolute]));
  const lines = linesOf(source.text);
  return output
    .split('\n')
    .filter(Boolean)
    .map((row) => {
      const [qualified, kind, start, end, scopeKind] = row.split('\t');
      const name = qualified.replace(/^[\w.]+\./, '');
      // Some of its parsers report the line of an annotation above the name.
      const below = lines.slice(Number(start) - 1, Number(start) + 9).findIndex((line) => line.includes(name));
      const line = Number(start) + Math.max(below, 0);
      return { name, kind, line, to: Number(end) || undefined, scopeKind, code: lines[line - 1] };
    });
}

const oracle =
  (options: string[], keep: (tag: Tag, source: Source) => boolean): Oracle<Declaration> =>
  (sources) =>
    sources.map((source) => tagsOf(source, options).filter((tag) => keep(tag, source)));

const isOneOf = (kind: string, kinds: string) => kinds.split(' ').includes(kind);
const isLocal = ({ scopeKind }: Tag) => isOneOf(scopeKind, 'function method');

/** Prototypes count in headers only, and macros only if they take arguments. */
function keepC(tag: Tag, source: Source) {
  if (isLocal(tag)) return false;
  if (tag.kind === 'prototype') return source.path.endsWith('.h');
  if (tag.kind === 'macro') return tag.code.includes(`${tag.name}(`);
  if (tag.kind === 'variable') return !isOneOf(tag.scopeKind, 'class struct');
  return isOneOf(tag.kind, 'function class struct union enum typedef');
}

export const c = oracle(['--language-force=C', '--kinds-C=+p'], keepC);
export const cpp = oracle(['--language-force=C++', '--kinds-C++=+p'], keepC);

/** Ctags takes a `*const T` type for a constant, and `mod x;` is an import. */
export const rust = oracle(['--language-force=Rust'], (tag) => {
  if (isOneOf(tag.kind, 'function method')) return tag.scopeKind !== 'interface';
  if (tag.code.includes(`*const ${tag.name}`) || tag.code.includes(`mod ${tag.name};`)) return false;
  if (isOneOf(tag.kind, 'variable constant typedef')) return isOneOf(tag.scopeKind, ' module');
  return isOneOf(tag.kind, 'struct enum interface module macro');
});

export const csharp = oracle(['--language-force=C#'], (tag) =>
  tag.kind === 'method' ? tag.scopeKind !== 'interface' : isOneOf(tag.kind, 'class struct interface enum'),
);
