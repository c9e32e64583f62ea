import * as vscode from 'vscode';
import { KeyholeError } from '../../../base/errors';
import { bytesAfter, type Change } from '../../../text/bytes';
import { canonicalEncoding, encode, isUtf16 } from '../../../text/encoding';
import type { Snapshot } from '../../../text/snapshot';
import type { LocatedFile } from '../../../workspace/paths/resolver';
import type { WriteResult } from '../../../workspace/workspace';
import { applyToBuffer, restoreBuffer } from './buffer-edits';
import { documentsOf, isUnsaved } from './editors';
import { type Storage, storageOf } from './storage';

/** Changes and saves a file that has no unsaved changes: through its buffer if that loses no byte, else directly. */
export async function editCleanFile(
  file: LocatedFile,
  change: Change,
  expected: Buffer,
): Promise<WriteResult | undefined> {
  const storage = storageOf(file);
  const bytes = bytesAfter(change);
  await storage.checkSave(bytes.length);
  const document = await openQuietly(file, change.before);
  if ((await documentsOf(file.real)).some(isUnsaved)) return undefined;
  if (!document || !savesFaithfully(document, change.before)) {
    return (await storage.replace(expected, bytes)) ? { saved: true, undoable: false } : undefined;
  }

  if (!(await storage.bytes()).equals(expected) || document.isDirty) return undefined;
  const { version } = document;
  if (!(await applyToBuffer(document, change.before.text, change.splices))) return undefined;
  // The user has started typing, and their text is theirs to save.
  if (document.version > version + 1) return { saved: false, undoable: true };
  return save(file, document, change, storage, expected);
}

async function save(
  file: LocatedFile,
  document: vscode.TextDocument,
  change: Change,
  storage: Storage,
  expected: Buffer,
): Promise<WriteResult | undefined> {
  const changed = document.getText();
  const stored = (): Promise<Buffer | undefined> => storage.bytes().catch(() => undefined);
  // VS Code would silently overwrite a change of the same size, and bring a deleted file back.
  const isUntouched = (await stored())?.equals(expected);
  if (isUntouched && (await document.save().then(undefined, () => false))) return { saved: true, undoable: true };

  const left = await stored();
  const wanted = bytesAfter(change);
  // Automatic saving may have come first, and typing during a save makes it report failure.
  if (left?.equals(wanted)) return { saved: true, undoable: true };
  if (isUntouched && left && !left.equals(expected) && isCutShort(left, wanted)) {
    await storage.replace(left, expected).catch(() => false);
  }
  if (document.getText() !== changed && document.isDirty) return { saved: false, undoable: true };
  const isRestored = await restoreBuffer(document, change, changed);
  if (!isUntouched && left && isRestored) return undefined;
  const cause = left ? 'the editor could not save it' : 'it was deleted or renamed meanwhile';
  throw new KeyholeError('write_failed', `${file.label} was not changed: ${cause}.`, {
    agent: 'Ask the user to check the file.',
  });
}

/** VS Code truncates a file before it writes it, so a save that fails may leave only the start. */
function isCutShort(left: Buffer, wanted: Buffer): boolean {
  return wanted.subarray(0, left.length).equals(left);
}

/** Opening shows no tab. It is skipped where the buffer is known to be of no use. */
async function openQuietly(file: LocatedFile, before: Snapshot): Promise<vscode.TextDocument | undefined> {
  const documents = await documentsOf(file.real);
  const open = documents.find(({ uri }) => uri.toString() === vscode.Uri.parse(file.uri).toString()) ?? documents[0];
  if (open || before.stored?.encoding.warning) return open;
  return vscode.workspace.openTextDocument(vscode.Uri.parse(file.uri)).then(undefined, () => undefined);
}

/** A buffer may be stale, evens out line endings, and saves in the encoding and with the mark that it assumes. */
function savesFaithfully(document: vscode.TextDocument, { text, stored }: Snapshot): boolean {
  if (!stored || document.getText() !== text || canonicalEncoding(document.encoding) !== stored.encoding.name)
    return false;
  const writesMark = document.encoding === 'utf8bom' || isUtf16(stored.encoding.name);
  const body = stored.bytes.subarray(stored.encoding.bomLength);
  return writesMark === stored.encoding.bomLength > 0 && encode(text, stored.encoding.name).equals(body);
}
