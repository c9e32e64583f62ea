import { LRUCache } from 'lru-cache';

/** What the agent's reads cost, against reading each revision of each file whole, once. */
export class Savings {
  returned = 0;
  whole = 0;
  private readonly counted = new LRUCache<string, true>({ max: 20_000 });

  /** Negative if whole files would have been cheaper. */
  get saved(): number {
    return this.whole - this.returned;
  }

  /** A read that failed has no `file`, but its error cost tokens too. */
  add(tokens: number, file?: { key: string; rev: string; tokens: number }): void {
    this.returned += tokens;
    if (!file) return;
    const revision = `${file.rev} ${file.key}`;
    if (!this.counted.has(revision)) this.whole += file.tokens;
    this.counted.set(revision, true);
  }
}
