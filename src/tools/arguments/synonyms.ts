/** What other tools call the same arguments, normalized. To ignore `startLine` would read a whole file. */
const SYNONYMS = {
  path: ['file', 'filepath'],
  from: ['start', 'startline', 'fromline'],
  to: ['end', 'endline', 'toline'],
  ranges: ['range', 'line', 'lines'],
  symbols: ['symbol', 'name', 'names', 'address'],
  pattern: ['query'],
  regex: ['isregexp'],
};

export function normalizedName(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}

/** Renames a synonym, if the tool has that argument and the call does not give it too. */
export function withOwnNames(input: Record<string, unknown>, shape: object): Record<string, unknown> {
  const ownName = (name: string): string => {
    const [meant] = Object.entries(SYNONYMS).find(([, others]) => others.includes(normalizedName(name))) ?? [];
    return meant && meant in shape && !(name in shape) && !(meant in input) ? meant : name;
  };
  return Object.fromEntries(Object.entries(input).map(([name, value]) => [ownName(name), value]));
}
