import { linesOf, type Source } from '../lib/source';
import type { Declaration } from '../oracles/declaration';

const escape = (text: string) => text.replace(/[^\w\s]/g, '\\$&');
const squeeze = (text: string) => text.replace(/\s+/g, '');

/**
 * How many of `declarations` a skeleton's text shows. A row counts once, and must hold the name. A numbered row must
 * start with a line from the declaration's first to that of its name; any other must repeat the source up to the name.
 */
export function countShown(skeleton: string, numbered: boolean, source: Source, declarations: Declaration[]) {
  const lines = linesOf(source.text);
  const rows = new Set(linesOf(skeleton).map((text) => ({ text, tight: squeeze(text), line: parseInt(text, 10) })));
  return declarations.filter(({ name, aliases, from, line, otherLines }) => {
    const names = [name, ...aliases].map((one) => escape(one.replace(/^\[|\]$/g, '')));
    const pattern = new RegExp(`(?<![\\w$])(${names.join('|')})(?![\\w$])`);
    const heads = [line, ...otherLines].flatMap((at) => {
      const hit = pattern.exec(lines[at - 1]);
      return hit ? [squeeze(lines[at - 1].slice(0, hit.index + hit[0].length + 1))] : [];
    });
    for (const row of rows) {
      const placed = numbered
        ? row.line >= from && row.line <= Math.max(line, ...otherLines)
        : heads.some((head) => row.tight.replace(/^export/, '').startsWith(head.replace(/^export/, '')));
      if (placed && pattern.test(row.text)) return rows.delete(row);
    }
    return false;
  }).length;
}
