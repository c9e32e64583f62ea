import { randomBytes } from 'node:crypto';
import fs, { constants, type Stats } from 'node:fs';
import { codeOf } from './errors';
import { tempPrefixOf } from './lock';

const systemError = (code: string): Error => Object.assign(new Error(code), { code });

/** Throws what a write would. Root may write anything, but a file with no write bit is still meant to be left alone. */
export async function checkWritable(path: string): Promise<Stats> {
  const stats = await fs.promises.stat(path);
  if ((stats.mode & 0o222) === 0) throw systemError('EACCES');
  await fs.promises.access(path, constants.W_OK);
  return stats;
}

/** For writes that someone else makes, and that would truncate the file before they find the disk full. */
export async function checkRoom(path: string, bytes: number): Promise<void> {
  const space = await fs.promises.statfs(path).catch(() => undefined);
  if (space && space.blocks > 0 && space.bavail * space.bsize < bytes) throw systemError('ENOSPC');
}

/**
 * Replaces the file's bytes if they are still `expected`, and tells whether they were. The new bytes go to a file
 * beside it, which is then renamed over it, so a write that dies leaves the old file whole.
 */
export async function replaceBytes(path: string, expected: Buffer, bytes: Buffer): Promise<boolean> {
  const stats = await checkWritable(path);
  const temp = `${tempPrefixOf(path)}.${randomBytes(6).toString('hex')}.tmp`;
  try {
    // A rename would part the file from its other hard links.
    const canRename = stats.nlink === 1 && (await writeTemp(temp, bytes, stats));
    const version = versionOf(path);
    // Nothing is awaited after the read, and the version shows a write that came during it.
    if (!(await fs.promises.readFile(path)).equals(expected) || versionOf(path) !== version) return false;
    if (!canRename || !tryRename(temp, path)) overwrite(path, expected, bytes);
    return true;
  } finally {
    await fs.promises.unlink(temp).catch(() => undefined);
  }
}

function versionOf(path: string): string {
  const { ino, size, mtimeMs, ctimeMs } = fs.statSync(path);
  return [ino, size, mtimeMs, ctimeMs].join();
}

/** False if the folder takes no new file, or the temporary file cannot be given the file's owner. */
async function writeTemp(temp: string, bytes: Buffer, { mode, uid, gid }: Stats): Promise<boolean> {
  let handle: fs.promises.FileHandle | undefined;
  try {
    handle = await fs.promises.open(temp, 'wx', 0o600);
    await handle.writeFile(bytes);
    const own = await handle.stat();
    if (own.uid !== uid || own.gid !== gid) await handle.chown(uid, gid);
    await handle.chmod(mode & 0o7777);
    await handle.datasync();
    return true;
  } catch (error) {
    if (['EACCES', 'EPERM', 'EROFS', 'ENOTSUP'].includes(codeOf(error))) return false;
    throw error;
  } finally {
    await handle?.close();
  }
}

/** A file that is a mount point, or that Windows holds open, cannot be renamed over. */
function tryRename(temp: string, path: string): boolean {
  try {
    fs.renameSync(temp, path);
    return true;
  } catch (error) {
    if (['EBUSY', 'EXDEV', 'EPERM', 'EACCES'].includes(codeOf(error))) return false;
    throw error;
  }
}

/** Never truncates first. The file grows before any old byte is touched, so a full disk is met while it is intact. */
function overwrite(path: string, old: Buffer, bytes: Buffer): void {
  const fd = fs.openSync(path, 'r+');
  const write = (data: Buffer, at: number, end: number): number => fs.writeSync(fd, data, at, end - at, at);
  const writeAll = (data: Buffer, start: number, end: number): void => {
    let at = start;
    while (at < end) at += write(data, at, end);
  };
  const shared = Math.min(old.length, bytes.length);
  let overwritten = 0;
  try {
    writeAll(bytes, shared, bytes.length);
    while (overwritten < shared) overwritten += write(bytes, overwritten, shared);
    fs.ftruncateSync(fd, bytes.length);
    overwritten = old.length;
    fs.fdatasyncSync(fd);
  } catch (error) {
    // Only what was reached is put back: the error may well forbid writing any further.
    writeAll(old, 0, overwritten);
    fs.ftruncateSync(fd, old.length);
    throw error;
  } finally {
    fs.closeSync(fd);
  }
}
