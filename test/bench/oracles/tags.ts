// Universal Ctags, for build files and for Swift.
import { run } from '../lib/packages';
import { ctagsProgram } from './ctags';
import type { Declaration } from './declaration';
import type { Oracle } from './parsers';

const tagged =
  (...options: string[]): Oracle<Declaration> =>
  (sources) =>
    sources.map(({ absolute }) =>
      run(ctagsProgram(), ['--options=NONE', ...options, '--sort=no', '-x', '--_xformat=%N\t%K\t%n', absolute])
        .split('\n')
        .filter(Boolean)
        .map((row) => row.split('\t'))
        .map(([name, kind, line]) => ({ name, kind, line: Number(line) })),
    );

/** Without locals: Ctags takes every nested key for one, and cuts its name. */
export const terraform = tagged('--language-force=Terraform', '--kinds-Terraform=-l');

const makeTags = tagged('--language-force=Make', '--kinds-Make=mt');

/**
 * Ctags also tags what declares nothing: special targets such as `.PHONY`, recipe lines, the text of a `define`,
 * the target in `debug: FLAGS += -g`, and the pattern in `$(PAGES): %.html: %.txt`.
 */
export const make: Oracle<Declaration> = (sources) =>
  makeTags(sources).map((tags, index) => {
    const lines = sources[index].text
      .replace(/(?<=^define .*\n)[^]*?^endef/gm, (body) => body.replace(/.+/g, ''))
      .split('\n');
    return tags.filter(({ name, kind, line }) => {
      const code = lines[line - 1];
      const isSetting = kind === 'target' && /:[^#;(]*=/.test(code);
      const isPattern = name.includes('%') && /:[^:]*%[^:]*:/.test(code);
      return /^[^\t]/.test(code) && !/^\.[A-Z_]+$/.test(name) && !isSetting && !isPattern;
    });
  });

/** Ctags has no parser for Swift, so this is a pattern: a line that starts a type or a function. */
const swiftLines = tagged(
  '--langdef=SwiftLines',
  '--language-force=SwiftLines',
  '--kinddef-SwiftLines=d,declaration,declarations',
  String.raw`--regex-SwiftLines=/^[ \t]*((@[A-Za-z]+(\([^)]*\))?|[a-z]+) )*(func|class|struct|enum|protocol|actor|typealias) ([A-Za-z_][A-Za-z0-9_]*)([(<:]| [{=:]|$)/\5/d/`,
);

/** A protocol's functions are interface members, which the benchmark leaves out. */
export const swift: Oracle<Declaration> = (sources) =>
  swiftLines(sources).map((tags, index) => {
    const lines = sources[index].text.split('\n');
    const indentOf = (line: number) => lines[line - 1].search(/\S/);
    const holderOf = (line: number) =>
      lines.findLast((_, at) => at < line && indentOf(at + 1) >= 0 && indentOf(at + 1) < indentOf(line));
    return tags.filter(({ line }) => !/\bprotocol \w/.test(holderOf(line) ?? ''));
  });
