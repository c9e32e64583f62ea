import type { Outlined } from '../outline/analyzer';
import { findSymbols } from '../outline/lookup';
import type { Snapshot } from '../text/snapshot';
import type { LineSource } from '../text/source';
import { originalOf } from '../text/source-view';
import type { FileRef } from '../workspace/workspace';
import { outlineOf } from './open';
import type { Call } from './tool';

/**
 * A notebook's JSON, for addresses that its sources do not have, such as `cells[1].outputs` or `metadata`.
 * Gives `undefined` for any other file, and if the JSON has none of them either.
 */
export async function storedNotebook(
  call: Call,
  file: FileRef,
  view: LineSource,
  addresses: string[],
): Promise<{ file: FileRef; source: Snapshot; outlined: Outlined } | undefined> {
  const source = addresses.length > 0 ? originalOf(view)?.stored : undefined;
  const outlined = source && (await outlineOf(call, file, source, addresses));
  const isKey =
    outlined && addresses.some((address) => findSymbols(outlined.outline.symbols, source.lines, address).length > 0);
  return isKey ? { file, source, outlined } : undefined;
}
