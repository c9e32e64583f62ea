import { LRUCache } from 'lru-cache';
import { MB } from '../base/limits';
import type { Hunk } from '../text/hunks';
import { Lines } from '../text/lines';

const LONGEST_LINEAGE = 200;
const LINEAGE_BYTES = 4 * MB;
const BYTES_PER_HUNK = 150;

/** An edit of Keyhole's own. */
export interface Step {
  /** The revision that it was made to. */
  rev: string;
  touched: Hunk[];
}
/** More than an agent's context holds. */
const KEPT_REVISIONS = 500;

/** Texts that replies have named. A revision belongs to its file: another file's says nothing about this one. */
export class Revisions {
  private readonly texts: LRUCache<string, string>;
  /** By the revision that they led to. */
  private readonly steps = new LRUCache<string, Step>({
    maxSize: LINEAGE_BYTES,
    sizeCalculation: ({ touched }, key) => BYTES_PER_HUNK * (touched.length + 1) + 2 * key.length,
  });

  constructor(maxBytes = 64 * MB) {
    this.texts = new LRUCache({
      max: KEPT_REVISIONS,
      maxSize: maxBytes,
      sizeCalculation: (text, key) => 2 * (text.length + key.length) + 100,
    });
  }

  remember(fileKey: string, rev: string, text: string): void {
    if (this.texts.get(rev + fileKey) === undefined) this.texts.set(rev + fileKey, text);
  }

  recall(fileKey: string, rev: string): Lines | undefined {
    const text = this.texts.get(rev + fileKey);
    return text === undefined ? undefined : new Lines(text);
  }

  rememberStep(fileKey: string, step: Step, resultingRev: string): void {
    this.steps.set(resultingRev + fileKey, step);
  }

  /** The unbroken run of Keyhole's own edits that led to `rev`, oldest first. */
  lineage(fileKey: string, rev: string): Step[] {
    const steps: Step[] = [];
    const seen = new Set([rev]);
    let step = this.steps.get(rev + fileKey);
    while (step && !seen.has(step.rev) && steps.length < LONGEST_LINEAGE) {
      steps.unshift(step);
      seen.add(step.rev);
      step = this.steps.get(step.rev + fileKey);
    }
    return steps;
  }
}
