import { isCallable, type OutlineSymbol } from '../../core/outline/model';
import { signatureOf } from '../../core/outline/signatures';
import { ellipsize } from '../../core/text/strings';

const WIDTH = 36;
const LONGEST_NAME = 120;

/** The signature from the name on, short enough to leave a sidebar room for the cost: `add(product, count)`. */
export function shortLabel(symbol: OutlineSymbol): string {
  const { kind, owner = [], signature } = symbol;
  const name = oneLine(symbol.name);
  if (kind === 'heading') return ellipsize(name, LONGEST_NAME);
  if (kind === 'call') return ellipsize(oneLine(signature), LONGEST_NAME);
  const qualified = [...owner, name].join('.');
  const rest = afterName(isCallable(symbol) ? signatureOf(symbol, 'short') : signature, name);
  return ellipsize(qualified + tidy(symbol, rest), Math.min(LONGEST_NAME, Math.max(WIDTH, qualified.length + 2)));
}

/** For lists in which a symbol stands apart from its parent: `Cart.add(product, count)`. */
export function qualifiedLabel(symbols: readonly OutlineSymbol[], symbol: OutlineSymbol): string {
  const parent = symbols[symbol.parent] as OutlineSymbol | undefined;
  const prefix = parent ? ellipsize(oneLine(parent.name), WIDTH) + (symbol.kind === 'heading' ? ' > ' : '.') : '';
  return prefix + shortLabel(symbol);
}

/** A short signature empties a destructured parameter. A key's value says what it is, and a variable's does not. */
function tidy(symbol: OutlineSymbol, afterItsName: string): string {
  if (isCallable(symbol)) return afterItsName.replaceAll('{}', '{…}');
  return symbol.kind === 'key' ? afterItsName : afterItsName.replace(/\s*=(?!>).*/, '');
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

/** The name counts only as a whole word: `t` is also in `const`. */
function afterName(signature: string, name: string): string {
  const isWordAt = (offset: number): boolean => /[\w$]/.test(signature[offset] ?? '');
  for (let at = name ? signature.indexOf(name) : -1; at >= 0; at = signature.indexOf(name, at + 1)) {
    if (!isWordAt(at - 1) && !isWordAt(at + name.length)) return signature.slice(at + name.length).replace(/^["']/, '');
  }
  return '';
}
