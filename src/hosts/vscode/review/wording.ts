import * as vscode from 'vscode';
import { groupBy } from '../../../base/collections';
import type { Tally } from '../../../history/past-edit';
import { nameAmong, nameOf } from '../files';

/** "+3 −1" */
export function formatTally(...tallies: Tally[]): string {
  const sum = (side: keyof Tally): number => tallies.reduce((total, tally) => total + tally[side], 0);
  return `+${sum('added')} −${sum('removed')}`;
}

/** With the date, unless that is today's. */
export function timeOf(milliseconds: number): string {
  const time = new Date(milliseconds);
  const isToday = time.toDateString() === new Date().toDateString();
  return isToday ? time.toLocaleTimeString(vscode.env.language) : time.toLocaleString(vscode.env.language);
}

/** Gives each URI the shortest name that tells it from the others: `a/index.ts` beside `b/index.ts`. */
export function namerOf(uris: string[]): (uri: string) => string {
  const namesakes = groupBy(
    [...new Set(uris)].map((uri) => vscode.Uri.parse(uri)),
    nameOf,
  );
  return (text) => {
    const uri = vscode.Uri.parse(text);
    return nameAmong(uri, namesakes.get(nameOf(uri)) ?? []);
  };
}

export function pathOf(uri: string): string {
  return vscode.workspace.asRelativePath(vscode.Uri.parse(uri));
}
