// Texts for timing, and changes to them.

/** Differs from round to round all through, so that no cache of files, trees or recovered pieces can help. */
export const unseen = (text: string, round: number) => text.replace(/[{});,:]$/gm, `$&${' '.repeat(round + 1)}`);

/** Where one line can be changed without a syntax error: the first `return` statement past the middle. */
export function middleReturn(text: string) {
  const statement = /(?<=^[ \t]+return )\w/gm;
  statement.lastIndex = text.length >> 1;
  return statement.exec(text).index;
}

export const inserted = (text: string, offset: number, added: string) =>
  text.slice(0, offset) + added + text.slice(offset);
