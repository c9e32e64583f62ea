// Statements and blocks from the layout alone, for text with no blocks query and for code that does not parse.
import type { BlockKind } from '../../outline/blocks';
import type { Lines } from '../../text/lines';
import type { LineRange } from '../../text/ranges';
import type { Span } from '../../text/span';
import { codeLines } from '../syntax/code-lines';
import type { ParsedText } from '../syntax/parsed-text';
import type { Construct } from './structure';

interface TextLine extends LineRange, Span {
  indent: number;
  code: string;
}

/** Deeper lines stay part of their statement. */
const MAX_DEPTH = 100;
const TAB_WIDTH = 8;

const KEYWORDS: [BlockKind, RegExp][] = [
  ['if', /^(?:if|unless|guard)\b/],
  ['else', /^(?:else|elif|elsif|elseif)\b/],
  ['case', /^(?:case\b.*(?::|=>)|default\s*:|when\s+[^\s({])/],
  ['switch', /^(?:switch|match|select|case|when)\b/],
  ['loop', /^(?:for|foreach|while|until|do|loop|repeat)\b/],
  ['try', /^(?:try|begin)\b/],
  ['scope', /^(?:with|using|lock|synchronized)\b/],
  ['catch', /^(?:catch|except|rescue)\b/],
  ['finally', /^(?:finally|ensure)\b/],
];
const CLAUSES: BlockKind[] = ['else', 'catch', 'finally'];
/** Goes on with the statement above it, though it is not indented. */
const CONTINUES = /^(?:[)\]}]|\/?>|<\/|(?:\{|then|do)$|(?:end|fi|done|esac)\b(?!\s*[:=(.]))/;
/** Ends a head that began further up, as the `) {` under a list of parameters does. */
const ENDS_HEAD = /^(?:[)>]|\}[):].*[{(]$|(?:\{|then|do)$)/;
/** The next line goes on with the same expression, and is no body. */
const UNFINISHED = /(?:[([,+\\=]|&&|\|\|)$/;
/** Often put in the first column whatever the depth: a comment, a directive, or the label of a `goto`. */
const COMMENT_OR_DIRECTIVE = /^(?:#|\/\/)/;
const LABEL = /^\w+:$/;

export function constructsFromIndentation(lines: Lines, range: LineRange, parsed?: ParsedText): Construct[] {
  const isOutOfLine = ({ code, indent }: TextLine): boolean =>
    parsed
      ? COMMENT_OR_DIRECTIVE.test(code) || (LABEL.test(code) && kindOf(code) === 'block')
      : COMMENT_OR_DIRECTIVE.test(code) && indent === 0;
  return statementsOf(indentCases(textLines(lines, range, parsed).filter((line) => !isOutOfLine(line))), 0);
}

/** Many styles put a `case` at the depth of its `switch`. This moves it, and its own `}`, half a step in. */
function indentCases(text: TextLine[]): TextLine[] {
  const latest = new Map<number, { code: string; isCase: boolean }>();
  return text.map((line) => {
    const { code, indent } = line;
    const above = latest.get(indent);
    const opens = above?.code.endsWith('{') ?? false;
    const isCase =
      above !== undefined &&
      (kindOf(code) === 'case' ? above.isCase || opens || kindOf(above.code) === 'switch' : above.isCase && opens) &&
      !(kindOf(above.code) === 'case' && !above.isCase);
    latest.set(indent, { code, isCase });
    return isCase ? { ...line, indent: indent + 0.5 } : line;
  });
}

/** The lines that are not blank. With a grammar, comments are blank too, and a string stays on its first line. */
function textLines(lines: Lines, range: LineRange, parsed?: ParsedText): TextLine[] {
  const found = parsed
    ? codeLines(parsed.grammar, parsed.input, lines.spanOf(range))
    : lines.list(range.from, range.to).map((line, index) => {
        const start = lines.start(range.from + index);
        return { start, end: start + line.trimEnd().length, indent: line.search(/\S/), code: line.trim() };
      });
  return found
    .filter(({ code }) => code !== '')
    .map(({ start, end, indent, code }) => ({
      ...lines.rangeOf({ start, end }),
      start: start + indent,
      end,
      indent: lines.text.slice(start, start + indent).replaceAll('\t', ' '.repeat(TAB_WIDTH)).length,
      code,
    }));
}

function kindOf(code: string): BlockKind {
  const head = code.replace(/^\}\s*/, '');
  return KEYWORDS.find(([, keyword]) => keyword.test(head))?.[0] ?? 'block';
}

function statementsOf(text: TextLine[], depth: number): Construct[] {
  const statements: Construct[] = [];
  for (let start = 0, end = 1; start < text.length; start = end++) {
    const { indent } = text[start];
    const goesOn = (line: TextLine): boolean => CONTINUES.test(line.code) || CLAUSES.includes(kindOf(line.code));
    while (end < text.length && (text[end].indent > indent || (text[end].indent === indent && goesOn(text[end]))))
      end++;
    const children = end - start > 1 && depth < MAX_DEPTH ? partsOf(text.slice(start, end), depth + 1) : [];
    const statement = { from: text[start].from, to: text[end - 1].to, children };
    const isCase = children.length === 1 && children[0].block?.kind === 'case';
    if (isCase) statements.push(withEarlierLabels(children[0], statements, text, start));
    else statements.push(statement);
  }
  return statements;
}

/** Takes the cases that fall through to `text[start]` off the end of `statements`, and into its head. */
function withEarlierLabels(found: Construct, statements: Construct[], text: TextLine[], start: number): Construct {
  let first = start;
  while (first > 0 && statements.at(-1)?.from === text[first - 1].from && /^case\b.*:$/.test(text[first - 1].code)) {
    statements.pop();
    first--;
  }
  const { from, start: headStart } = text[first];
  return { ...found, from, block: found.block && { kind: 'case', head: { ...found.block.head, start: headStart } } };
}

/** Each run of indented lines in a statement is a body, under the lines before it. */
function partsOf(statement: TextLine[], depth: number): Construct[] {
  const edges = [...statement.keys()].filter((index) => statement[index].indent === statement[0].indent);
  const parts: Construct[][] = [];
  let first = 0;
  for (const [nth, edge] of edges.entries()) {
    const next = edges[nth + 1] ?? statement.length;
    const opensBody = (index: number): boolean => statement[index + 1]?.indent > statement[0].indent;
    const isOpen = statement[edge].code.endsWith('{') && !statement[next]?.code.startsWith('}');
    if (opensBody(next) && ENDS_HEAD.test(statement[next].code) && !isOpen) continue;
    if (!opensBody(edge)) {
      first = next;
      continue;
    }
    const lastHeadLine = headEnd(statement, edge, next);
    const children = statementsOf(statement.slice(lastHeadLine + 1, next), depth);
    const isClosed = next < statement.length && !opensBody(next) && kindOf(statement[next].code) === 'block';
    const { from, start, code } = statement[first];
    const block = { kind: kindOf(code), head: { start, end: statement[lastHeadLine].end } };
    const isBlock =
      code !== '{' && !UNFINISHED.test(statement[lastHeadLine].code) && !/^[.?:&|+]/.test(statement[edge + 1].code);
    const isKeyword = block.kind !== 'block';
    parts.push(
      isBlock || isKeyword ? [{ from, to: statement[isClosed ? next : next - 1].to, block, children }] : children,
    );
    first = next;
  }
  return parts.flat();
}

/** A condition or a list of parameters may go on in indented lines, until its parentheses close. */
function headEnd(statement: TextLine[], edge: number, next: number): number {
  let open = 0;
  for (let index = edge; index < next - 1; index++) {
    const { code } = statement[index];
    if (/[{:]$/.test(code)) return index;
    open += code.split('(').length - code.split(')').length;
    if (open <= 0) return index;
  }
  return edge;
}
