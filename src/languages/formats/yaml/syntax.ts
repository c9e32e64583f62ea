import { Composer, CST, Lexer, Parser } from 'yaml';
import { partitionPoint } from '../../../base/collections';
import { MB } from '../../../base/limits';
import type { Span } from '../../../text/span';

/** The library takes about a second for a third of either. */
const LONGEST_TEXT = 4 * MB;
const MOST_LEXEMES = 1_200_000;
/** Its recursion, when it runs out of stack, can abort the whole process. */
const DEEPEST = 200;

export interface Problem {
  offset: number;
  message: string;
}

export interface YamlSyntax {
  documents: CST.Document[];
  comments: Span[];
  errors: Problem[];
  /** These leave the structure sound. */
  danglingAliases: Problem[];
}

/** Gives `undefined` for a text that is too large or too deep for the library. Offsets count from `start`. */
export function parseYaml(text: string, start = 0): YamlSyntax | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  const parser = new Parser();
  parser.offset = start;
  const tokens: CST.Token[] = [];
  const comments: Span[] = [];
  const quotedOverLines: Span[] = [];
  const anchors = new Set<string>();
  const danglingAliases: Problem[] = [];
  let lexemes = 0;
  let previous = '';
  for (const lexeme of new Lexer().lex(text)) {
    if (++lexemes > MOST_LEXEMES || parser.stack.length > DEEPEST) return undefined;
    const { offset } = parser;
    const mark = previous === CST.SCALAR ? '' : lexeme[0];
    if (mark === '#') comments.push({ start: offset, end: offset + lexeme.trimEnd().length });
    if ((mark === '"' || mark === "'") && lexeme.includes('\n'))
      quotedOverLines.push({ start: offset, end: offset + lexeme.length });
    if (mark === '&') anchors.add(lexeme.slice(1));
    if (mark === '*' && !anchors.has(lexeme.slice(1)))
      danglingAliases.push({ offset, message: 'this alias has no anchor above it' });
    tokens.push(...parser.next(lexeme));
    previous = lexeme;
  }
  tokens.push(...parser.end());

  // Checking that keys are unique is quadratic.
  const composed = new Composer({ uniqueKeys: false, schema: 'failsafe' }).compose(tokens, true, start + text.length);
  const errors = [...composed].flatMap((document) => document.errors);
  return {
    documents: tokens.filter((token) => token.type === 'document'),
    comments,
    errors: errors.map(({ pos, message }) => ({ offset: causeOf(pos[0], quotedOverLines), message })),
    danglingAliases,
  };
}

/** The library reports an unclosed quote where the string happens to end, which may be the end of the file. */
function causeOf(offset: number, quoted: Span[]): number {
  const string = quoted[partitionPoint(quoted.length, (index) => quoted[index].end < offset)];
  return string && string.start < offset ? string.start : offset;
}
