// Turns grammars/ into dist/grammars: one index of the languages, whole queries, and the wasm files.
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

const QUERIES = ['definitions.scm', 'references.scm'];

/** A language that `extends` another starts from that one's grammar rules. */
function readLanguage(id) {
  const { extends: base, ...language } = JSON.parse(readFileSync(path.join('grammars', id, 'language.json'), 'utf8'));
  if (base) language.grammar = { ...readLanguage(base).grammar, ...language.grammar };
  return { id, ...language };
}

function readQuery(file) {
  const include = (_, other) => readQuery(path.join(path.dirname(file), other));
  return readFileSync(file, 'utf8').replace(/^\s*; include (\S+)$/gm, include);
}

export function readLanguages() {
  return readdirSync('grammars')
    .filter((id) => existsSync(path.join('grammars', id, 'language.json')))
    .map(readLanguage);
}

export function buildGrammars(target) {
  const languages = readLanguages();
  const copyWasm = (file) => copyFileSync(path.join('node_modules', file), path.join(target, path.basename(file)));
  mkdirSync(target, { recursive: true });
  writeFileSync(path.join(target, 'index.json'), JSON.stringify(languages));
  copyWasm('web-tree-sitter/tree-sitter.wasm');
  for (const { id, grammar } of languages.filter((language) => language.grammar)) {
    copyWasm(grammar.wasm);
    mkdirSync(path.join(target, id), { recursive: true });
    for (const query of QUERIES)
      writeFileSync(path.join(target, id, query), readQuery(path.join('grammars', id, query)));
  }
}
