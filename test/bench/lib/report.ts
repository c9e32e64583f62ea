export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export const percent = (share: number) => (Number.isNaN(share) ? '-' : `${(share * 100).toFixed(1)}%`);
export const times = (ratio: number) => `${ratio.toFixed(2)}x`;
export const count = (value: number) => Math.round(value).toLocaleString('en-US');

const verdict = (met: boolean) => (met ? 'met' : 'MISSED');

/** Three cells: the figure, its target, and whether the unrounded figure meets it. */
export const atLeast = (value: number, target: number, format = percent) => [
  format(value),
  `>= ${format(target)}`,
  verdict(value >= target),
];
export const atMost = (value: number, target: number, format = times) => [
  format(value),
  `<= ${format(target)}`,
  verdict(value <= target),
];

/** Prints a table whose first row is its head. Columns of figures are aligned right. */
export function printTable(rows: (string | number)[][]) {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? count(cell) : cell)));
  const columns = Array.from({ length: Math.max(...cells.map((row) => row.length)) }, (_, index) => {
    const column = cells.map((row) => row[index] ?? '');
    const numeric = column.slice(1).every((cell) => /^([<>]= )?[-\d]|^$/.test(cell));
    return { width: Math.max(...column.map((cell) => cell.length)), numeric };
  });
  const pad = (cell: string, index: number) =>
    cell[columns[index].numeric ? 'padStart' : 'padEnd'](columns[index].width);
  console.log(cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n') + '\n');
}

export function printList(title: string, lines: string[]) {
  if (lines.length) console.log(`${title} (${lines.length})\n${lines.map((line) => `  ${line}`).join('\n')}\n`);
}
