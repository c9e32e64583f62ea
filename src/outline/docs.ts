import { ellipsize } from '../text/strings';
import type { Definition } from './model';

const LONGEST_DOC = 4000;
const LONGEST_SENTENCE = 160;

/** The symbol's doc comment without its comment marks. */
export function docText({ doc }: Definition, text: string): string {
  if (!doc) return '';
  return text
    .slice(doc.start, Math.min(doc.end, doc.start + LONGEST_DOC))
    .replace(/^[rbu]{0,2}("""|'''|["'])([^]*?)(\1|$)$/i, '$2')
    .replace(/^--[^]*/, (comment) => comment.replace(/^[ \t]*--+(\[=*\[)?|\]=*\]$/gm, ''))
    .split(/\r\n?|\n/)
    .map((line) => line.replace(/\*+\/\s*$/, '').replace(/^\s*(\/\*+!?|\*+|\/\/+!?|#+)? ?/, ''))
    .join('\n')
    .replace(/<\/?(summary|remarks|para|p)>/g, '')
    .trim();
}

export function firstSentence(definition: Definition, text: string): string {
  const prose = docText(definition, text)
    .replace(/^[-=*/#_\s]*\n|^[@\\](brief|description|summary)\s/, '')
    .split(/\n\s*\n|(?:^|\n)\s*@/, 1)[0]
    .replace(/\s+/g, ' ');
  const end = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?](?= |$)|。/.exec(prose);
  return ellipsize(end ? prose.slice(0, end.index + 1) : prose, LONGEST_SENTENCE).trim();
}
