// Seeded lookups: functions and methods of 5 to 500 lines of code, from the corpus.
import { stemmer } from 'stemmer';
import ts from 'typescript';
import { digest } from '../lib/cache';
import { copyInto } from '../lib/corpus';
import { linesOf, type Source } from '../lib/source';
import { parse, typescriptDeclarations, type TypeScriptDeclaration } from '../oracles/typescript';

export interface Lookup {
  source: Source;
  target: TypeScriptDeclaration;
  description?: string;
}

const LOOKUPS = 150;
const COMMON_WORDS = new Set(
  `the and for that this with from are its into not but has have was will can may which when whether given specified
  returns return like except method function used use all any each than then they their been value values`.split(/\s+/),
);

/** What to grep for to find `word` in any inflection. */
export const searchStem = (word: string) => stemmer(word).replace(/i$/, '');

/** The words of a description that are worth a search. */
export const keywords = (description: string) =>
  [...new Set(description.toLowerCase().match(/[a-z]{3,}/g))].filter((word) => !COMMON_WORDS.has(word));

/** If not, no search by words can find the function. */
export function sharesKeyword({ source, target, description }: Lookup) {
  const text = linesOf(source.text)
    .slice(target.from - 1, target.to)
    .join('\n')
    .toLowerCase();
  return keywords(description).some((word) => text.includes(searchStem(word)));
}

const isWanted = ({ kind, codeFrom, to }: TypeScriptDeclaration) =>
  ['function', 'method'].includes(kind) && to - codeFrom >= 4 && to - codeFrom < 500;

/** Odd and even seeds draw from separate halves, so that what is tuned on one kind can be reported on the other. */
function draw(pool: Lookup[], seed: number) {
  const hash = (salt: string, { source, target }: Lookup) =>
    digest(`${salt} ${source.path} ${target.name} ${target.line}`);
  const half = pool.filter((lookup) => parseInt(hash('half', lookup)[0], 16) % 2 === seed % 2);
  const drawn = new Set(half.toSorted((a, b) => (hash(`${seed}`, a) < hash(`${seed}`, b) ? -1 : 1)).slice(0, LOOKUPS));
  if (drawn.size < 100) throw new Error(`The corpus gives only ${drawn.size} lookups.`);
  return half.filter((lookup) => drawn.has(lookup));
}

/** Only names declared once in their file, so that the name alone says which is meant. */
export function lookupsByName(sources: Source[], seed: number) {
  const pool = sources.flatMap((source) => {
    const declarations = typescriptDeclarations(source);
    const isUnique = (name: string) => declarations.filter((other) => other.name === name).length === 1;
    return declarations
      .filter((target) => isWanted(target) && /^[\w$]+$/.test(target.name) && isUnique(target.name))
      .map((target) => ({ source, target }));
  });
  return draw(pool, seed);
}

/** Each lookup's source is a copy in `root` that has no doc comments. Descriptions need two keywords. */
export function lookupsByDescription(sources: Source[], seed: number, root: string) {
  const pool = sources.flatMap((original) => {
    const source = copyInto(root, original, withoutDocComments(original));
    const [documented, targets] = [typescriptDeclarations(original), typescriptDeclarations(source)];
    if (documented.length !== targets.length) throw new Error(`Removing comments changed ${original.path}.`);
    const lines = linesOf(original.text);
    return documented.flatMap(({ name, aliases, from, codeFrom }, index) => {
      const sentence = firstSentence(lines.slice(from - 1, codeFrom - 1).join('\n'));
      const description = withoutWordsOf([name, ...aliases], sentence);
      const target = targets[index];
      return isWanted(target) && keywords(description).length >= 2 ? [{ source, target, description }] : [];
    });
  });
  return draw(pool, seed);
}

function withoutDocComments(source: Source) {
  const comments = new Map<number, number>();
  const visit = (node: ts.Node) => {
    for (const { pos, end } of ts.getLeadingCommentRanges(source.text, node.pos) ?? []) {
      if (source.text.startsWith('/**', pos)) comments.set(pos, end);
    }
    ts.forEachChild(node, visit);
  };
  visit(parse(source));
  let [text, kept] = ['', 0];
  for (const [start, end] of [...comments].sort(([a], [b]) => a - b)) {
    text += source.text.slice(kept, start);
    kept = end + /^\s*/.exec(source.text.slice(end, end + 200))[0].length;
  }
  return text + source.text.slice(kept);
}

function firstSentence(comments: string) {
  const body = [...comments.matchAll(/\/\*\*([^]*?)\*\//g)].at(-1)?.[1] ?? '';
  const [paragraph] = body
    .replace(/^[ \t]*\*? ?/gm, '')
    .trim()
    .split(/\n\s*\n|^@/m);
  return paragraph
    .replace(/\s+/g, ' ')
    .replace(/\{@link ([^}]*)\}/g, '$1')
    .split(/(?<=\.) (?=[A-Z])/)[0];
}

const stemsOf = (text: string) => (text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => stemmer(word));

/** Drops the names' words in any inflection, also where they are part of an identifier. */
function withoutWordsOf(names: string[], sentence: string) {
  const banned = new Set(names.flatMap((name) => [...stemsOf(name), stemmer(name)]));
  const words = sentence.match(/[A-Za-z0-9]+/g) ?? [];
  return words.filter((word) => ![...stemsOf(word), stemmer(word)].some((stem) => banned.has(stem))).join(' ');
}
