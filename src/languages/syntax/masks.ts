import type { Mask } from '../../outline/grammar-rules';
import type { Grammar } from './grammar';

/** Blanks what the masks match. The length stays, so offsets in the result hold for the original. */
export function applyMasks(grammar: Grammar, text: string, masks: readonly Mask[] = []): string {
  return masks.reduce(
    (masked, { pattern, fill = ' ', joinsLines }) =>
      masked.replace(grammar.pattern(pattern, 'gm'), (match) => match.replace(joinsLines ? /[^]/g : /[^\r\n]/g, fill)),
    text,
  );
}

/** The text as the parser gets it. Tree-sitter knows no lone CR, and Kotlin can hang without a final newline. */
export function parserInput(grammar: Grammar, text: string): string {
  const input = text.includes('\r') ? text.replace(/\r(?!\n)/g, '\n') : text;
  return `${applyMasks(grammar, input, grammar.rules.masks)}\n`;
}
