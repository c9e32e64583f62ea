import MarkdownIt from 'markdown-it';
import type { Extraction } from '../../core/outline/assemble';
import type { Definition } from '../../core/outline/model';
import type { Lines } from '../../core/text/lines';
import { trimmedEnd } from '../../core/text/span';
import { ellipsize } from '../../core/text/strings';

const LONGEST_HEADING = 200;
const FRONT_MATTER_KEY = /^["']?[\p{L}\p{N}_$@][\p{L}\p{M}\p{N}_ ./-]*["']?\s*[:=]/u;

// With `html`, a heading inside an HTML comment is no heading.
const blocks = new MarkdownIt({ html: true }).disable([
  'inline',
  'linkify',
  'replacements',
  'smartquotes',
  'text_join',
]);
const inlines = new MarkdownIt({ html: true });

export function readMarkdown(lines: Lines): Extraction {
  const frontLines = frontMatterLines(lines);
  const definitions: Definition[] = [];
  if (frontLines > 0) {
    const span = lines.spanOf({ from: 1, to: frontLines });
    definitions.push({ ...span, name: 'frontmatter', nameStart: 0, kind: 'heading', signature: 'frontmatter' });
  }

  const references = {};
  const tokens = blocks.parse('\n'.repeat(frontLines) + lines.text.slice(lines.start(frontLines + 1)), references);
  const open: { section: Definition; level: number }[] = [];
  const closeSections = (level: number, end: number): void => {
    for (let last = open.at(-1); last && last.level >= level; open.pop(), last = open.at(-1)) {
      last.section.end = trimmedEnd(lines.text, { start: last.section.start, end });
    }
  };
  tokens.forEach(({ type, level: nesting, tag, map }, index) => {
    if (type !== 'heading_open' || nesting > 0 || !map) return;
    // In a formula, a line of just = or - underlines nothing.
    if (
      lines
        .line(map[0] + 1)
        .trimStart()
        .startsWith('$$')
    )
      return;
    const level = Number(tag[1]);
    const start = lines.start(map[0] + 1);
    const name = plainText(tokens[index + 1].content, references);
    const signature = `${'#'.repeat(level)} ${ellipsize(name, LONGEST_HEADING)}`.trimEnd();
    const section = { start, end: start, name, nameStart: start, kind: 'heading', signature };
    closeSections(level, start);
    open.push({ section, level });
    definitions.push(section);
  });
  closeSections(0, lines.text.length);
  return { definitions, warnings: unclosedFence(tokens.at(-1), lines) };
}

/** Such a fence hides every heading after it. */
function unclosedFence(
  last: { type: string; map: number[] | null; markup: string } | undefined,
  lines: Lines,
): string[] {
  if (last?.type !== 'fence' || !last.map) return [];
  const [from, to] = [last.map[0] + 1, Math.min(last.map[1], lines.count)];
  const closing = lines.line(to).trim();
  const isClosed = to > from && closing.startsWith(last.markup) && /^[`~]+$/.test(closing);
  return isClosed ? [] : [`The code fence at line ${from} is never closed, so nothing after it counts as a heading.`];
}

function frontMatterLines(lines: Lines): number {
  const fence = lines.count > 1 ? lines.line(1).trimEnd() : '';
  if (fence !== '---' && fence !== '+++') return 0;
  for (let line = 2; line <= lines.count; line++) {
    const text = lines.line(line).trimEnd();
    if (text !== fence && !(fence === '---' && text === '...')) continue;
    // Without a single key, these are two thematic breaks.
    return line === 2 || lines.list(2, line - 1).some((inner) => FRONT_MATTER_KEY.test(inner)) ? line : 0;
  }
  return 0;
}

function plainText(heading: string, references: Record<string, unknown>): string {
  const source = heading.replace(/\s*\{#[\w-]+\}$/, '');
  const parts = /[*_`[<\\&~]/.test(source)
    ? (inlines.parseInline(source, references)[0].children ?? []).map(({ type, content }) =>
        type.startsWith('text') || type === 'code_inline' ? content : type === 'softbreak' ? ' ' : '',
      )
    : [source];
  return (parts.join('').trim() || source).replace(/\s+/g, ' ');
}
