import { randomUUID } from 'node:crypto';
import { MB } from '../../../base/limits';
import type { PastEdit } from '../../../history/past-edit';
import { lineCount } from '../../../text/hunks';
import type { FileRef } from '../../../workspace/workspace';

export interface RecentEdit {
  id: string;
  file: Pick<FileRef, 'uri' | 'name' | 'label'>;
  time: Date;
  change: PastEdit;
  isReverted: boolean;
}

/** This window's latest edits, each with the file's whole text before and after. The oldest make room. */
export class EditHistory {
  /** Newest first. */
  all: RecentEdit[] = [];

  constructor(private readonly limits = { count: 50, bytes: 64 * MB }) {}

  /** Gives `undefined` for an edit that is over the limit by itself, and then forgets no other. */
  add({ uri, name, label }: RecentEdit['file'], change: PastEdit): RecentEdit | undefined {
    if (bytesOf(change) > this.limits.bytes) return undefined;
    const edit = { id: randomUUID(), file: { uri, name, label }, time: new Date(), change, isReverted: false };
    let bytes = 0;
    this.all = [edit, ...this.all]
      .slice(0, this.limits.count)
      .filter((kept) => (bytes += bytesOf(kept.change)) <= this.limits.bytes);
    return edit;
  }

  find(id: string | undefined): RecentEdit | undefined {
    return this.all.find((edit) => edit.id === id);
  }
}

/** At most two bytes a character, and four a line for the index. */
function bytesOf({ before, after }: PastEdit): number {
  return 2 * (before.text.length + after.text.length) + 4 * (before.count + after.count);
}

/** "+3 −1" */
export function tallyOf({ hunks }: PastEdit): string {
  const count = (side: 'before' | 'after'): number => hunks.reduce((sum, hunk) => sum + lineCount(hunk[side]), 0);
  return `+${count('after')} −${count('before')}`;
}
