// The command lines compared. Each prints a skeleton of the files it is given, relative to `cwd`.
import fs from 'node:fs';
import path from 'node:path';
import { REPO } from '../lib/cache';
import { condaProgram, npmInstalled, run } from '../lib/packages';
import { ctagsProgram } from '../oracles/ctags';

export interface Program {
  name: string;
  skeleton(cwd: string, files: string[]): string;
  /** Whether its rows start with a line number. */
  numbered: boolean;
  /** Takes one file's skeleton out of its wrapping. */
  unwrap?(output: string): string;
}

export function astGrep(): Program {
  const packages = path.join(npmInstalled('@ast-grep/cli@0.51.3'), '@ast-grep');
  const native = fs.readdirSync(packages).find((name) => name.startsWith('cli-'));
  const program = path.join(packages, native, 'ast-grep');
  return {
    name: 'ast-grep outline',
    numbered: true,
    skeleton: (cwd, files) => run(program, ['outline', '--view', 'expanded', ...files], { cwd }),
  };
}

function repomix(name: string, ...flags: string[]): Program {
  const node = condaProgram('node', 'nodejs=22.22.3');
  const script = path.join(npmInstalled('repomix@1.19.0'), 'repomix/bin/repomix.cjs');
  const lean = '--no-file-summary --no-directory-structure --no-security-check --no-git-sort-by-changes'.split(' ');
  const args = [script, '--compress', '--stdout', '--style', 'json', '--no-default-patterns', ...lean, ...flags];
  return {
    name,
    numbered: false,
    skeleton: (cwd, files) => run(node, [...args, '--include', files.join(',')], { cwd }),
    unwrap: (output) => Object.values(JSON.parse(output).files).join('\n'),
  };
}

function ctags(): Program {
  const program = ctagsProgram();
  const args = ['--options=NONE', '--sort=no', '--extras=-{anonymous}', '-x', '--_xformat=%n %K %N%S'];
  return {
    name: 'Universal Ctags',
    numbered: true,
    skeleton: (cwd, files) => run(program, [...args, ...files], { cwd }),
    // It prints a dash for no signature, which should not cost it tokens.
    unwrap: (output) => output.replace(/-$/gm, ''),
  };
}

export const peerPrograms = () => [
  astGrep(),
  ctags(),
  repomix('repomix --compress'),
  repomix('repomix, comments removed', '--remove-comments', '--remove-empty-lines'),
];

export const KEYHOLE_CLI = path.join(REPO, 'dist/cli.js');

export const keyholeProcess = (cwd: string, file: string) =>
  run(process.execPath, [KEYHOLE_CLI, 'skeleton', file], { cwd });
