// Chooses what the skeleton of a folder lists: it opens folders, source first, for as long as a page has room.
import { byImportance } from '../../outline/importance';
import { childrenOf, isTopLevel, type Outline, type OutlineSymbol } from '../../outline/model';
import { fileWeight } from '../../outline/relevance';
import { bytesIn, pageBudget } from '../../replies/budget';
import { coverageNotes } from '../../replies/coverage';
import type { FolderResult, FolderRow } from '../../replies/skeleton/folder';
import type { SkeletonOptions } from '../../replies/skeleton/listing';
import type { FileSet, WalkedFile } from '../../workspace/scan/file-set';
import { parseScanned, readScanned } from '../scanned';
import type { Call } from '../tool';

interface FolderNode {
  label: string;
  depth: number;
  files: { walked: WalkedFile; weight: number }[];
  folders: Map<string, FolderNode>;
  /** Of all the files below it. */
  count: number;
  weight: number;
}

/** About what a row takes besides its name, in bytes. */
const SOURCE_ROW = 40;
const OTHER_ROW = 8;
const FOLD_ROW = 16;
/** For a file that is no code, whatever its folder. */
const OTHER_WEIGHT = 0.2;
const PARSED_LENGTH = 2_000_000;
const MAIN_SYMBOLS = 12;

export async function folderContents(call: Call, files: FileSet, options: SkeletonOptions): Promise<FolderResult> {
  const all = await files.files();
  const room = bytesIn(pageBudget(call, options.max_tokens));
  const entries = entriesOf(openedFolders(treeOf(call, all), room));
  const rows: FolderRow[] = [];
  const { offset = 0 } = options;
  let [left, parseRoom, reached] = [room, PARSED_LENGTH, offset];
  for (const [position, entry] of entries.entries()) {
    if (position < offset) continue;
    if (left < 0 || (rows.length > 0 && files.isOverdue)) break;
    reached = position + 1;
    if ('folders' in entry) {
      rows.push({ position, folder: entry.label, files: entry.count });
      left -= entry.label.length + FOLD_ROW;
      continue;
    }
    const scanned = await readScanned(call, files, entry.walked);
    if (!scanned) continue;
    const { label, name } = scanned.file;
    const { text, totalLines } = scanned.source;
    // One bundle must not take the time that was meant for all the others.
    const isParsed = text.length <= parseRoom / Math.min(4, entries.length) || entries.length === 1;
    const failure = isParsed ? await parseScanned(call, scanned) : undefined;
    if (scanned.outlined) parseRoom -= text.length;
    const symbols = mainSymbols(scanned.outlined?.outline);
    const isUnparsed = (!isParsed || !!failure) && entry.weight > OTHER_WEIGHT;
    rows.push({
      position,
      path: label,
      totalLines,
      symbols: symbols.slice(0, MAIN_SYMBOLS),
      symbolCount: symbols.length,
      isUnparsed,
    });
    left -= name.length + OTHER_ROW;
  }
  for (const note of coverageNotes(files.coverage)) call.warnings.add(note);
  return { rows, reached, total: entries.length, coverage: files.coverage, options };
}

function treeOf(call: Call, all: WalkedFile[]): FolderNode {
  const node = (label: string, depth: number): FolderNode => ({
    label,
    depth,
    files: [],
    folders: new Map(),
    count: 0,
    weight: 0,
  });
  const codeExtensions = new Set(
    call.analyzer.languages.flatMap(({ grammar, extensions }) => (grammar ? extensions : [])),
  );
  const top = node('', 0);
  for (const walked of all) {
    const { label, path } = walked;
    const isSource = codeExtensions.has(path.slice(path.lastIndexOf('.')).toLowerCase()) && !/(^|\/)\./.test(path);
    const weight = fileWeight(path) * (isSource ? 1 : OTHER_WEIGHT);
    let folder = top;
    const steps = [
      label.slice(0, -path.length),
      ...path
        .split('/')
        .slice(0, -1)
        .map((name) => `${name}/`),
    ];
    for (const step of steps) {
      if (!folder.folders.has(step)) folder.folders.set(step, node(folder.label + step, folder.depth + 1));
      folder = folder.folders.get(step) as FolderNode;
      folder.count++;
      folder.weight += weight;
    }
    folder.files.push({ walked, weight });
  }
  return top;
}

/** The folders whose contents are listed. Those that the caller named always are. */
function openedFolders(top: FolderNode, room: number): Set<FolderNode> {
  const costOf = ({ label, files, folders }: FolderNode): number =>
    files.reduce(
      (sum, { walked, weight }) =>
        sum + walked.label.length - label.length + (weight > OTHER_WEIGHT ? SOURCE_ROW : OTHER_ROW),
      0,
    ) + [...folders.values()].reduce((sum, inner) => sum + inner.label.length + FOLD_ROW, 0);
  const worthOf = ({ weight, count, depth }: FolderNode): number => ((weight / count) * Math.log2(2 + weight)) / depth;
  const opened = new Set<FolderNode>();
  let closed = [...top.folders.values()];
  let left = room;
  while (closed.length > 0) {
    const next = closed.filter((folder) => folder.depth === 1 || costOf(folder) <= left);
    if (next.length === 0) break;
    const best = next.find(({ depth }) => depth === 1) ?? next.reduce((a, b) => (worthOf(b) > worthOf(a) ? b : a));
    opened.add(best);
    left -= costOf(best);
    closed = [...next.filter((folder) => folder !== best), ...best.folders.values()];
  }
  return opened;
}

/** The files of each opened folder together, and each folder that stays folded. Source comes first. */
function entriesOf(opened: Set<FolderNode>): (FolderNode | FolderNode['files'][0])[] {
  const rankOf = (weight: number): number => (weight > 0.5 ? 0 : weight > OTHER_WEIGHT ? 1 : 2);
  const groups = [...opened].flatMap(({ label, files, folders }) => [
    {
      label,
      rank: Math.min(2, ...new Set(files.map(({ weight }) => rankOf(weight)))),
      entries: files.toSorted((a, b) => b.weight - a.weight),
    },
    ...[...folders.values()]
      .filter((inner) => !opened.has(inner))
      .map((inner) => ({
        label: inner.label,
        rank: rankOf((1.5 * inner.weight) / inner.count - 0.1),
        entries: [inner],
      })),
  ]);
  return groups
    .sort((a, b) => a.rank - b.rank || (a.label < b.label ? -1 : 1))
    .flatMap(({ entries }): (FolderNode | FolderNode['files'][0])[] => entries);
}

/** The top-level symbols, most important first. Those of a namespace count as the file's own. */
function mainSymbols(outline: Outline | undefined): OutlineSymbol[] {
  if (!outline) return [];
  const isWrapper = ({ kind, descendants }: OutlineSymbol): boolean =>
    descendants > 0 && (kind === 'namespace' || kind === 'module');
  const below = (parent?: OutlineSymbol): OutlineSymbol[] =>
    childrenOf(outline.symbols, parent).flatMap((symbol) => (isWrapper(symbol) ? below(symbol) : symbol));
  const embedded = outline.symbols.filter((symbol) => symbol.parent >= 0 && isTopLevel(symbol));
  const listed = [...new Set([...below(), ...embedded])]
    .filter(({ detail, kind }) => !detail && kind !== 'key')
    .sort((a, b) => a.index - b.index);
  const seen = new Set<string>();
  const isMinor = ({ kind, visibility }: OutlineSymbol): number =>
    Number(kind === 'method' || (kind === 'variable' && visibility !== 'exported'));
  return byImportance(listed)
    .sort((a, b) => isMinor(a) - isMinor(b))
    .filter(({ name }) => !seen.has(name) && seen.add(name));
}
