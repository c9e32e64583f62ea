import * as vscode from 'vscode';
import { Timeline } from '../../../history/timeline';
import type { LineRange } from '../../../text/ranges';
import type { Snapshot } from '../../../text/snapshot';
import { PARSE_LIMIT } from '../../../tools/open';
import type { Services } from '../../../tools/tool';
import { Notice } from '../commands/feedback';
import { nameOf, showLines } from '../files';
import type { AgentEdits } from '../review/edits';
import type { Tracker } from '../review/tracker';
import { CallNode } from './call-node';
import type { FileRecord } from './record';

/** Selects the lines that a call showed, wherever they have gone since. */
export async function openShown(row: unknown, services: Services, tracker: Tracker, edits: AgentEdits): Promise<void> {
  const shown = row instanceof CallNode ? row.file : undefined;
  if (!shown) return;
  const edited = edits.fileAt(shown.uri);
  if (edited) await tracker.update([edited]);
  const version = edited?.history.versionWith(shown.rev);
  const ranges = version ? edited?.history.follow(version.number, shown.ranges) : await byDiff(shown, services);

  const uri = vscode.Uri.parse(shown.uri);
  await showLines(uri, ranges ?? shown.ranges).catch(() => {
    throw new Notice(`${nameOf(uri)} cannot be opened. It may have been moved or deleted.`);
  });
  if (!ranges)
    vscode.window.setStatusBarMessage('$(warning) The file has changed since, so these may be other lines', 8000);
}

/** For a text that is in no file's history. Gives `undefined` if the file has changed and its old text is forgotten. */
async function byDiff({ key, uri, rev, ranges }: FileRecord, services: Services): Promise<LineRange[] | undefined> {
  const { workspace, revisions } = services;
  const read = async (): Promise<Snapshot> => workspace.read(await workspace.resolve(uri, 'read'), PARSE_LIMIT);
  const now = ranges.length > 0 ? await read().catch(() => undefined) : undefined;
  if (!now || now.rev === rev) return ranges;
  const then = revisions.recall(key, rev);
  const timeline = then && new Timeline(then, now.lines);
  return timeline && ranges.map((range) => timeline.likely(range));
}
