/** What other tools call the same arguments, in blurred form. To ignore `startLine` would read a whole file. */
const SYNONYMS = new Map([
  ['file', 'path'],
  ['filepath', 'path'],
  ['startline', 'from'],
  ['endline', 'to'],
  ['range', 'ranges'],
  ['symbol', 'symbols'],
  ['isregexp', 'regex'],
]);

export function blur(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}

/** Renames a synonym, if the tool has that argument and the call does not give it too. */
export function withOwnNames(input: Record<string, unknown>, shape: object): Record<string, unknown> {
  const ownName = (name: string): string => {
    const meant = SYNONYMS.get(blur(name));
    return meant && meant in shape && !(name in shape) && !(meant in input) ? meant : name;
  };
  return Object.fromEntries(Object.entries(input).map(([name, value]) => [ownName(name), value]));
}
