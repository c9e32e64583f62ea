import fs from 'node:fs';
import path from 'node:path';
import { Language, Parser } from 'web-tree-sitter';

/** Times tree-sitter alone, with the runtime and grammar that the build ships. Freeing the tree is not counted. */
export async function bareParser(distDir: string, language: string) {
  await Parser.init();
  const wasm = fs.readFileSync(path.join(distDir, 'grammars', `tree-sitter-${language}.wasm`));
  const parser = new Parser().setLanguage(await Language.load(wasm));
  return (text: string) => {
    const start = performance.now();
    const tree = parser.parse(text);
    const time = performance.now() - start;
    tree.delete();
    return time;
  };
}
