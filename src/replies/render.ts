import type { PastEdit } from '../history/past-edit';
import type { LineRange } from '../text/ranges';
import type { LineSource } from '../text/source';
import { estimateTokens } from '../text/tokens';
import type { FileRef } from '../workspace/workspace';
import { type Budget, fit, fullBudget, pageBudget, type ReplyContext } from './budget';
import { headingOf } from './heading';
import { type Fact, stack } from './layout';

/** What a reply showed of one file, or did to it. */
export interface ShownFile {
  file: FileRef;
  source: LineSource;
  ranges: LineRange[];
  /** Present if the file was changed. */
  edit?: PastEdit;
}

/** A finished reply. `files` leaves out those that were only scanned. */
export interface Rendered {
  text: string;
  json: Record<string, unknown>;
  files: ShownFile[];
  /** The arguments, besides `path`, that continue a cut reply. */
  next?: Record<string, unknown>;
}

export type Arguments = Record<string, unknown>;

export interface FilePage extends ShownFile {
  /** They follow the path and `rev` in the file's first line. */
  facts?: Fact[];
  body?: Fact[];
  /** The tool's own fields for this file. */
  json(): Arguments;
}

/** How a cut reply says to go on: with a whole `call`, or with a `change` to the one that was made. */
export type Cursor = { left: string; otherwise?: string } & ({ call: Arguments } | { change: Arguments });

/** One choice of how much of a result to show. */
export interface Page {
  files: FilePage[];
  /** What `size_bytes` and `est_tokens` measure. */
  content: string;
  /** Lines after the files. */
  notes?: Fact[];
  cursor?: Cursor;
  /** All the arguments that get the first thing that is missing. */
  next?: Arguments;
}

/** Pages that grow with `steps`, of which the budget picks the richest. */
export interface Pages {
  budget: 'full' | 'page';
  steps: number;
  /** The least that is worth a reply, whatever the budget. */
  fewest?: number;
  at(steps: number): Page;
  /** What to spend the rest of the budget on, once `steps` are chosen. */
  refine?(steps: number): Pages | undefined;
}

/** The ways to show one result. */
export interface Layout extends Pages {
  /** Lines under the first. */
  remarks?: Fact[];
}

/** Chooses the page that fits the budget, and gives its text and JSON. */
export async function render(layout: Layout, call: ReplyContext, maxTokens?: number): Promise<Rendered> {
  const budgetOf = ({ budget }: Pages, spent = 0): Budget =>
    budget === 'full' ? fullBudget(call, maxTokens) : pageBudget(call, maxTokens, spent);
  const fewestOf = ({ fewest = 0, steps }: Pages): number => Math.min(fewest, steps);

  const [{ file, source }] = layout.at(fewestOf(layout)).files;
  const heading = await headingOf(call, file, source, budgetOf(layout), ...(layout.remarks ?? []));
  const textOf = ({ files: [{ facts = [], body = [] }], notes = [], cursor }: Page): string =>
    stack(heading(...facts), ...body, ...notes, cursor && cursorNote(cursor));

  const choose = async (pages: Pages, budget: Budget): Promise<Page> => {
    const fitting = await fit(pages.steps, (steps) => textOf(pages.at(steps)), budget, call);
    const steps = Math.max(fitting, fewestOf(pages));
    const finer = pages.refine?.(steps);
    if (!finer) return pages.at(steps);
    const isSame = finer.budget === pages.budget;
    return choose(finer, isSame ? budget : budgetOf(finer, Buffer.byteLength(textOf(finer.at(0)))));
  };
  const page = await choose(layout, budgetOf(layout));
  return { text: textOf(page), json: toJson(page, call), files: page.files, next: page.next };
}

function cursorNote(cursor: Cursor): string {
  const how = 'call' in cursor ? JSON.stringify(cursor.call) : `the same with ${JSON.stringify(cursor.change)}`;
  return `[${cursor.left}. Next: ${how}${cursor.otherwise ? `, ${cursor.otherwise}` : ''}]`;
}

function toJson({ files: [page], content, next }: Page, { warnings }: ReplyContext): Arguments {
  const { rev, totalLines, encoding, unsaved } = page.source;
  return {
    ...{ path: page.file.label, rev, total_lines: totalLines, encoding, unsaved },
    warnings: [...warnings],
    size_bytes: Buffer.byteLength(content),
    est_tokens: estimateTokens(content),
    ...page.json(),
    next: next ?? null,
  };
}
