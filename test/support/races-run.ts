// Runs races against the carry-over alone, or through the edit tool on a real file, and counts the verdicts.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { CarryOver } from '../../src/core/edit/carry-over';
import { Lines } from '../../src/core/text/lines';
import { type Race, raceOf, textOf } from './races';
import type { Style } from './races-code';
import { isClear, isInDoubt, judge, type Verdict } from './races-verdict';

/** Gives the line that the edit landed on, or nothing if it was refused. */
export type Editor = (race: Race) => Promise<number | undefined> | number | undefined;

export const byCarryOver: Editor = ({ before, after, target }) =>
  new CarryOver(new Lines(textOf(before)), new Lines(textOf(after))).locate(target)?.from;

/** The landing is read from the file, not from the reply. */
export const byTool =
  (call: (tool: 'lines' | 'edit', input: object) => Promise<string>, path: string): Editor =>
  async ({ before, after, target }) => {
    const json = async (tool, input) => JSON.parse(await call(tool, { path, format: 'json', ...input }));
    fs.writeFileSync(path, textOf(before));
    const { rev, ranges } = await json('lines', { ...target, gutter: 'anchors' });
    const anchors = ranges[0].content.match(/^\d+[a-z]{2}/gm);
    fs.writeFileSync(path, textOf(after));
    const { error } = await json('edit', {
      rev,
      edits: [{ start: anchors[0], end: anchors.at(-1), new_string: 'EDIT' }],
    });

    const written = fs.readFileSync(path, 'utf8');
    const at = written.split('\n').indexOf('EDIT');
    assert.equal(error?.code, at < 0 ? 'stale' : undefined);
    assert.equal(
      written,
      textOf(at < 0 ? after : [...after.slice(0, at), 'EDIT', ...after.slice(at + anchors.length)]),
    );
    return at + 1 || undefined;
  };

export async function runRaces(style: Style, firstSeed: number, races: number, editor: Editor) {
  const verdicts: Partial<Record<Verdict, number>> = {};
  const tally = { races, verdicts, clear: 0, clearHealed: 0, inDoubt: 0, inDoubtWritten: 0, misses: [] as string[] };
  for (let seed = firstSeed; seed < firstSeed + races; seed++) {
    const race = raceOf(style, seed);
    const landing = await editor(race);
    const verdict = judge(race, landing);
    const [clear, inDoubt] = [isClear(race), isInDoubt(race)];
    verdicts[verdict] = (verdicts[verdict] ?? 0) + 1;
    if (clear) tally.clear++;
    if (clear && verdict === 'healed') tally.clearHealed++;
    if (inDoubt) tally.inDoubt++;
    if (inDoubt && landing) tally.inDoubtWritten++;
    if (verdict === 'wrong' || (inDoubt && landing)) {
      const { from, to } = race.target;
      tally.misses.push(`seed ${seed}: ${from}-${to} landed on ${landing} after ${race.history.join(', ')}`);
    }
  }
  return tally;
}
