import { LRUCache } from 'lru-cache';
import { LIMITS, MB } from '../base/limits';
import { changedLines } from '../text/hunks';
import { Lines } from '../text/lines';
import { revisionOf } from '../text/snapshot';
import { FileHistory, type Step } from './file-history';
import type { PastEdit } from './past-edit';

/** More than an agent's context holds. */
const KEPT_REVISIONS = 500;

/** Where an edit is recorded. */
export interface EditRecord {
  history: FileHistory;
  number: number;
}

/**
 * The texts that replies have named, and the history of each file that Keyhole has edited. A revision belongs to its
 * file: another file's says nothing about this one.
 */
export class Revisions {
  /** Histories that a review still needs, by file key. The review bounds them. */
  readonly held = new Map<string, FileHistory>();
  private readonly texts: LRUCache<string, string>;
  private readonly histories: LRUCache<string, FileHistory>;
  private readonly steps = new LRUCache<string, EditRecord>({ max: 50 });
  private readonly records = new WeakMap<PastEdit, EditRecord>();

  constructor(maxBytes = 64 * MB) {
    this.texts = new LRUCache({
      max: KEPT_REVISIONS,
      maxSize: maxBytes,
      sizeCalculation: (text, key) => 2 * (text.length + key.length) + 100,
    });
    this.histories = new LRUCache({ maxSize: maxBytes, sizeCalculation: ({ bytes }) => bytes });
  }

  remember(fileKey: string, rev: string, text: string): void {
    if (this.texts.get(rev + fileKey) === undefined) this.texts.set(rev + fileKey, text);
  }

  recall(fileKey: string, rev: string): Lines | undefined {
    const text = this.texts.get(rev + fileKey);
    return text === undefined ? undefined : new Lines(text);
  }

  historyOf(fileKey: string): FileHistory | undefined {
    return this.held.get(fileKey) ?? this.histories.get(fileKey);
  }

  /** Adds an edit that has been written to its file's history, once. Gives `undefined` if the file is too large. */
  recordEdit(fileKey: string, edit: PastEdit): EditRecord | undefined {
    if (Math.max(edit.before.text.length, edit.after.text.length) > LIMITS.parseBytes) return undefined;
    const step =
      this.steps.size > 0 && this.steps.get(revisionOf(edit.before.text) + revisionOf(edit.after.text) + fileKey);
    if (step && edit.touched === undefined) {
      const { encoding, hadInvalidBytes } = edit;
      Object.assign(step.history.version(step.number)?.edit ?? {}, { encoding, hadInvalidBytes });
      return step;
    }
    if (!this.records.has(edit)) {
      const history = this.historyOf(fileKey) ?? new FileHistory();
      this.records.set(edit, { history, number: history.record(edit) });
      // The cache weighs a value only when it is new.
      this.histories.delete(fileKey);
      this.histories.set(fileKey, history);
    }
    return this.records.get(edit);
  }

  /** For a caller that has the revisions of an edit but not its texts. */
  rememberStep(fileKey: string, { rev, touched }: Step, resultingRev: string): void {
    const [before, after] = [rev, resultingRev].map((known) => this.recall(fileKey, known));
    if (!before || !after) return;
    const record = this.recordEdit(fileKey, { before, after, hunks: changedLines(before, after), touched });
    if (record) this.steps.set(rev + resultingRev + fileKey, record);
  }

  /** The unbroken run of Keyhole's own edits that led to `rev`, oldest first. */
  lineage(fileKey: string, rev: string): Step[] {
    return this.historyOf(fileKey)?.lineage(rev) ?? [];
  }
}
