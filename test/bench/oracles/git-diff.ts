// What `git diff` says became of each line of a file.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export interface Alignment {
  /** By old line, its number in the new text, or 0 if it was removed. Index 0 is unused. */
  kept: number[];
  /** The removed and the added lines that git takes for moved code. */
  movedFrom: number[];
  movedTo: number[];
}

/** They often disagree on which of two equal lines is the old one. */
const ALGORITHMS = ['histogram', 'patience', 'myers'];
const COLOURS = { old: 'red', new: 'red', oldMoved: 'blue', newMoved: 'blue' };
const MOVED = '\x1b[34m';

export function alignments(before: string, after: string): Alignment[] {
  const cwd = fs.mkdtempSync(path.join(os.tmpdir(), 'keyhole-diff-'));
  try {
    fs.writeFileSync(path.join(cwd, 'a'), before);
    fs.writeFileSync(path.join(cwd, 'b'), after);
    return ALGORITHMS.map((algorithm) => align(cwd, algorithm));
  } finally {
    fs.rmSync(cwd, { recursive: true });
  }
}

function align(cwd: string, algorithm: string): Alignment {
  const colours = Object.entries(COLOURS).flatMap(([slot, colour]) => ['-c', `color.diff.${slot}=${colour}`]);
  const options = ['--no-index', '--no-ext-diff', '--color', '--color-moved=blocks', '--ws-error-highlight=none'];
  const args = [...colours, 'diff', ...options, '-U999999', `--diff-algorithm=${algorithm}`, 'a', 'b'];
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 1) throw new Error(`git diff failed: ${error ?? stderr}`);

  const rows = stdout
    .split('\n')
    .map((row) => ({ sign: /^(?:.\[\d*m)*(.?)/.exec(row)[1], isMoved: row.startsWith(MOVED) }));
  const alignment: Alignment = { kept: [0], movedFrom: [], movedTo: [] };
  let fresh = 0;
  for (const { sign, isMoved } of rows.slice(rows.findIndex(({ sign }) => sign === '@') + 1)) {
    if (sign === ' ' || sign === '+') fresh++;
    if (sign === ' ' || sign === '-') alignment.kept.push(sign === ' ' ? fresh : 0);
    if (isMoved && sign === '-') alignment.movedFrom.push(alignment.kept.length - 1);
    if (isMoved && sign === '+') alignment.movedTo.push(fresh);
  }
  return alignment;
}
