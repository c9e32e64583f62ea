import type { Definition } from '../../core/outline/model';

const OWN_ICONS = new Set(
  'class constant constructor enum event field function interface key method module namespace operator package property struct variable'.split(
    ' ',
  ),
);

/** As the language servers of these languages show them in Outline. */
const BORROWED_ICONS = new Map([
  ['type', 'type-parameter'],
  ['trait', 'interface'],
  ['impl', 'object'],
  ['union', 'struct'],
  ['record', 'struct'],
  ['macro', 'constant'],
  ['heading', 'string'],
  ['call', 'event'],
]);

/** The name of a codicon. Kinds are an open set. */
export function iconOf({ kind }: Pick<Definition, 'kind'>): string {
  return `symbol-${OWN_ICONS.has(kind) ? kind : (BORROWED_ICONS.get(kind) ?? 'misc')}`;
}
