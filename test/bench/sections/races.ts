// Edits that arrive after the file changed: where do they land? test/support/races-verdict.ts defines the verdicts.
import path from 'node:path';
import { diffArrays } from 'diff';
import { createStandalone } from '../../../src/node/standalone';
import { STYLES, windowsOf } from '../../support/races-code';
import { byCarryOver, byTool, type Editor, runRaces } from '../../support/races-run';
import { EXCUSES } from '../../support/races-verdict';
import { DIST } from '../../support/workspace';
import { corpus, inScratchFolder } from '../lib/corpus';
import { atLeast, atMost, count, percent, printList, printTable, sum } from '../lib/report';
import type { Section } from '../lib/section';
import { linesOf } from '../lib/source';

const PER_STYLE = 20_000;
const THROUGH_TOOL = 400;
const FOR_BASELINES = 2000;
const TOOLS = { lines: 'keyhole_read_lines', edit: 'keyhole_edit_file' };

type Tally = Awaited<ReturnType<typeof runRaces>>;

/** What simpler tools do. They show that the verdicts can go against an editor. */
const BASELINES: Record<string, Editor> = {
  'line numbers': ({ target }) => target.from,
  'line diff': ({ before, after, target }) => {
    let [old, fresh] = [1, 1];
    for (const { added, removed, count } of diffArrays(
      before,
      after.map(({ text }) => text),
    )) {
      if (!added && !removed && old <= target.from && target.to < old + count) return fresh + target.from - old;
      if (!added) old += count;
      if (!removed) fresh += count;
    }
    return undefined;
  },
};

const total = (tallies: Tally[], of: (tally: Tally) => number | undefined) =>
  sum(tallies.map((tally) => of(tally) ?? 0));
const verdicts = (tallies: Tally[], ...kinds) => sum(kinds.map((kind) => total(tallies, (t) => t.verdicts[kind])));
const healedShare = (tallies: Tally[]) => total(tallies, (t) => t.clearHealed) / total(tallies, (t) => t.clear);

const row = (name: string, tallies: Tally[]) => [
  name,
  total(tallies, (t) => t.races),
  verdicts(tallies, 'healed'),
  verdicts(tallies, 'refused'),
  verdicts(tallies, ...EXCUSES),
  verdicts(tallies, 'wrong'),
  total(tallies, (t) => t.clear),
  percent(healedShare(tallies)),
];

export const races: Section = {
  title: 'stale edits on repetitive code',
  run: ({ seed }) =>
    inScratchFolder(async (root) => {
      const styles = { ...STYLES, corpus: windowsOf(corpus().map(({ text }) => linesOf(text))) };
      // The rules were tuned on seeds below a million.
      const first = seed * 1_000_000;
      const keyhole = createStandalone({ roots: [root], distDir: DIST });
      const tool = byTool((name, input) => keyhole.call(TOOLS[name], input), path.join(root, 'race.txt'));
      const results: Record<string, Tally[]> = {};
      const baselines: Record<string, Tally[]> = {};
      try {
        for (const [name, style] of Object.entries(styles)) {
          results[name] = [
            await runRaces(style, first, THROUGH_TOOL, tool),
            await runRaces(style, first + THROUGH_TOOL, PER_STYLE - THROUGH_TOOL, byCarryOver),
          ];
          for (const [baseline, editor] of Object.entries(BASELINES))
            (baselines[baseline] ??= []).push(await runRaces(style, first, FOR_BASELINES, editor));
        }
      } finally {
        await keyhole.dispose();
      }

      const all = Object.values(results).flat();
      printTable([
        ['', 'races', 'healed', 'refused', 'excused', 'wrong', 'clear', 'clear healed'],
        ...Object.entries(results).map(([name, tallies]) => row(name, tallies)),
        row('all', all),
        row(
          'of these, through the tool',
          Object.values(results).map(([throughTool]) => throughTool),
        ),
        ...Object.entries(baselines).map(([name, tallies]) => row(`baseline: ${name}`, tallies)),
      ]);
      printTable([['the text could not tell', 'races'], ...EXCUSES.map((excuse) => [excuse, verdicts(all, excuse)])]);
      const copied = `written, of ${count(total(all, (t) => t.inDoubt))} copied with their passage`;
      printTable([
        ['', 'measured', 'target', ''],
        ['wrong line where the text could tell', ...atMost(verdicts(all, 'wrong'), 0, count)],
        [
          copied,
          ...atMost(
            total(all, (t) => t.inDoubtWritten),
            0,
            count,
          ),
        ],
        ['healed when the passage is untouched', ...atLeast(healedShare(all), 0.95)],
      ]);
      printList(
        'Misses',
        Object.entries(results).flatMap(([name, tallies]) =>
          tallies.flatMap((t) => t.misses.map((miss) => `${name} ${miss}`)),
        ),
      );
      return results;
    }),
};
