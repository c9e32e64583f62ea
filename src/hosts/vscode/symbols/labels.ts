import { isCallable, type OutlineSymbol, parentOf } from '../../../outline/model';
import { nameOffset, signatureOf } from '../../../outline/signatures';
import { ellipsize } from '../../../text/strings';

const WIDTH = 30;
const SHORTEST_REST = 10;
const LONGEST_NAME = 120;

/** The signature from the name on, short enough to leave a sidebar room for the cost: `add(product, count)`. */
export function shortLabel(symbol: OutlineSymbol): string {
  const { kind, owner = [], signature } = symbol;
  const name = oneLine(symbol.name);
  if (kind === 'heading') return ellipsize(name, LONGEST_NAME);
  if (kind === 'call') return ellipsize(oneLine(signature), LONGEST_NAME);
  const qualified = ellipsize([...owner, name].join('.'), LONGEST_NAME);
  const room = WIDTH - qualified.length;
  if (isCallable(symbol)) return qualified + fitParameters(afterName(signatureOf(symbol, 'short'), name), room);
  // A key's value says what it is, and a variable's does not.
  const rest = kind === 'key' ? afterName(signature, name) : afterName(signature, name).replace(/\s*=(?!>).*/, '');
  return qualified + (rest.length <= room || room >= SHORTEST_REST ? ellipsize(rest, room) : '');
}

/** For lists in which a symbol stands apart from its parent: `Cart.add(product, count)`. */
export function qualifiedLabel(symbols: readonly OutlineSymbol[], symbol: OutlineSymbol): string {
  const parent = parentName(symbols, symbol);
  const prefix = parent && parent + (symbol.kind === 'heading' ? ' > ' : '.');
  return prefix + shortLabel(symbol);
}

/** Empty at the top level. */
export function parentName(symbols: readonly OutlineSymbol[], symbol: OutlineSymbol): string {
  return ellipsize(oneLine(parentOf(symbols, symbol)?.name ?? ''), WIDTH);
}

/** Drops whole parameters from the end until the list fits: `(product, …)`. */
function fitParameters(list: string, room: number): string {
  // A short signature empties a destructured parameter.
  const whole = list.replaceAll('{}', '{…}');
  if (whole.length <= Math.max(room, '(…)'.length)) return whole;
  const lastComma = whole.lastIndexOf(', ', room - ', …)'.length);
  return lastComma > 0 ? `${whole.slice(0, lastComma)}, …)` : '(…)';
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

function afterName(signature: string, name: string): string {
  const at = nameOffset(signature, name);
  return at === undefined ? '' : signature.slice(at + name.length).replace(/^["']/, '');
}
