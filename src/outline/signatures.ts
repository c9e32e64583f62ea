import { ellipsize } from '../text/strings';
import { isCallable, isCode, isType, type OutlineSymbol } from './model';

/** How much of a signature a row shows. */
export type Brevity = 'full' | 'short' | 'name';

const SHORT_WIDTH = 60;
/** The calls around a function literal, as in `= memo(function (props)`. */
const WRAPPERS = /^\s*[=:]\s*(?:[\w$.]+\()+(?=(?:async\s*)?(?:function\b|\())/;

export function signatureOf(symbol: OutlineSymbol, brevity: Brevity): string {
  if (brevity === 'full') return symbol.signature;
  const name = [...(symbol.owner ?? []), symbol.name].join('.').replace(/\s+/g, ' ');
  let label = name;
  if (isCallable(symbol)) label = accessorOf(symbol) + name + parameterList(symbol, brevity);
  else if (symbol.aliases && isType(symbol)) label = `${symbol.kind} ${symbol.aliases[0]} for ${name}`;
  else if (isType(symbol) || symbol.kind === 'namespace') label = `${symbol.kind} ${name}`;
  else if (brevity === 'short' || !isCode(symbol)) label = symbol.signature;
  const fitted = ellipsize(label, Math.max(SHORT_WIDTH, Math.min(name.length + 12, 2 * SHORT_WIDTH)));
  return fitted.length < symbol.signature.length ? fitted : symbol.signature;
}

/** Where `name` stands as a word of its own: in `(w *chunkWriter) Write()`, not inside `chunkWriter`. */
export function nameOffset(signature: string, name: string): number | undefined {
  const isLetter = (offset: number): boolean => /[\w$]/.test(signature[offset] ?? '');
  for (let at = signature.indexOf(name); at >= 0 && name !== ''; at = signature.indexOf(name, at + 1)) {
    if (!isLetter(at - 1) && !isLetter(at + name.length)) return at;
  }
  return undefined;
}

/** Empty brackets always mean that there are no parameters. */
function parameterList(symbol: OutlineSymbol, brevity: Brevity): string {
  const names = parameterNames(symbol);
  return brevity === 'short' || names === '' ? `(${names})` : '';
}

/** Without it, a getter and its setter would read the same. */
function accessorOf({ signature, name }: OutlineSymbol): string {
  return ['get ', 'set '].find((accessor) => ` ${signature}`.includes(` ${accessor}${name}(`)) ?? '';
}

/** The parameter list, less `: type` annotations and default values. */
function parameterNames({ signature, name }: OutlineSymbol): string {
  const afterName = signature
    .slice((nameOffset(signature, name) ?? 0) + name.length)
    .replace(WRAPPERS, '')
    .replace(/[=-]>/g, '');
  const parameters = [''];
  let depth = 0;
  let listDepth = Infinity;
  for (const character of afterName) {
    if (')]}>'.includes(character) && --depth < listDepth && listDepth < Infinity) break;
    const isOwn = depth === listDepth;
    if ('([{<'.includes(character) && ++depth === 1 && character === '(') listDepth = 1;
    if (isOwn && character === ',') parameters.push('');
    else if (isOwn) parameters[parameters.length - 1] += character;
  }
  return parameters.map((parameter) => parameter.replace(/((?<!:):(?!:)|=|\(\)).*/, '').trim()).join(', ');
}
