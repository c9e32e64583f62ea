import type { TextState } from '../text/source';
import { characterStart, ellipsize } from '../text/strings';
import type { FileRef } from '../workspace/workspace';
import { type Budget, fit, type ReplyContext } from './budget';
import { type Fact, firstLine, notesOf } from './layout';

/** Gives the top of a reply: its first line, with these facts, and its notes. */
export type Heading = (...facts: Fact[]) => string;

/** About what the rest of the smallest reply takes. The shares are of what that leaves. */
const RESERVED_TOKENS = 50;
const PATH_SHARE = 1 / 6;
const NOTES_SHARE = 1 / 4;
const SHORTEST_PATH = 12;
const SHORTEST_NOTE = 12;

/** Shortens a long path and long notes to their share of the budget, which leaves room for what was asked. */
export async function headingOf(
  call: ReplyContext,
  file: FileRef,
  source: TextState,
  budget: Budget,
  ...remarks: Fact[]
): Promise<Heading> {
  const notes = [...notesOf(call), ...remarks].filter((note) => typeof note === 'string');
  const spareTokens = Math.max(1, budget.tokens - RESERVED_TOKENS);
  const share = (part: number): Budget => ({ bytes: budget.bytes * part, tokens: spareTokens * part });
  const pathAt = (width: number): string => endOf(file.label, Math.max(width, SHORTEST_PATH));
  const notesAt = (width: number): string =>
    notes.map((note) => `\n${ellipsize(note, Math.max(width, SHORTEST_NOTE))}`).join('');

  const longestNote = Math.max(0, ...notes.map(({ length }) => length));
  const label = pathAt(await fit(file.label.length, pathAt, share(PATH_SHARE), call));
  const below = notesAt(await fit(longestNote, notesAt, share(NOTES_SHARE), call));
  return (...facts) => firstLine(label, source, facts) + below;
}

function endOf(path: string, width: number): string {
  return path.length <= width ? path : `…${path.slice(characterStart(path, path.length - width + 1))}`;
}
