export const IS_POSIX = process.platform !== 'win32';

/** For a test of what Windows lacks, or Wine does: symbolic links, modes, pipes, signals, `sh`. */
export function itOnPosix(title, body) {
  if (IS_POSIX) it(title, body);
}
