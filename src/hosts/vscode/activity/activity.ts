import * as vscode from 'vscode';
import { plural } from '../../../text/strings';
import type { Row, Tree } from '../stubs';
import type { FinishedCall } from '../tools/chat-tools';
import { against } from '../wording';
import { CallRow } from './call-row';
import { provideDiffSides } from './diffs';
import { EditHistory, type RecentEdit } from './edit-history';
import { type CallRecord, recordOf } from './record';
import { Savings } from './savings';
import { SavingsStatus } from './status';

const MOST_LISTED = 100;

/** Calls of one kind: the latest, newest first, and the count of all. */
class CallGroup {
  latest: CallRecord[] = [];
  count = 0;

  add(call: CallRecord): void {
    this.latest = [call, ...this.latest.slice(0, MOST_LISTED - 1)];
    this.count++;
  }
}

/** What the agent did in this window: the view, the status bar item and the recent edits. */
export class Activity implements vscode.Disposable {
  readonly history = new EditHistory();
  private reads = new CallGroup();
  private edits = new CallGroup();
  private savings = new Savings();
  private readonly status = new SavingsStatus(() => this.savings);
  private readonly owned: vscode.Disposable;

  constructor(
    private readonly tree: Tree,
    onDidFinishCall: vscode.Event<FinishedCall>,
  ) {
    const listener = onDidFinishCall((call) => this.add(call));
    this.owned = vscode.Disposable.from(listener, this.status, provideDiffSides(this.history));
  }

  roots(): Row[] {
    const { returned, whole } = this.savings;
    return [
      ...this.groupRow('Edits', this.edits, ''),
      ...this.groupRow('Reads', this.reads, ` · ${against(returned, whole)} tokens`),
    ];
  }

  markReverted(edit: RecentEdit): void {
    edit.isReverted = true;
    this.tree.refresh();
  }

  /** The edits stay in the history, since to tidy a list is not to give up the way back. */
  clear(): void {
    [this.reads, this.edits, this.savings] = [new CallGroup(), new CallGroup(), new Savings()];
    this.changed();
  }

  dispose(): void {
    this.owned.dispose();
  }

  private add(finished: FinishedCall): void {
    const call = recordOf(finished);
    const shown = finished.outcome.reply?.files[0];
    if (shown?.edit) call.editId = this.history.add(shown.file, shown.edit)?.id;
    if (call.tool.readOnly) this.savings.add(call.tokens, call.file);
    (call.tool.readOnly ? this.reads : this.edits).add(call);
    this.changed();
  }

  private changed(): void {
    this.status.update();
    this.tree.refresh();
  }

  private groupRow(label: string, { latest, count }: CallGroup, total: string): Row[] {
    const row: Row = {
      id: label,
      item: () => ({
        label,
        description: plural(count, 'call') + total,
        collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
      }),
      children: () => latest.map((call, index) => new CallRow(`${label} ${count - index}`, row, call, this.history)),
    };
    return count > 0 ? [row] : [];
  }
}
