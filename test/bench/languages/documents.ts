import fs from 'node:fs';
import path from 'node:path';
import { cachedFolder } from '../lib/cache';
import type { Language } from '../lib/language-corpus';
import { condaProgram, debianFiles } from '../lib/packages';
import type { Declaration, Key } from '../oracles/declaration';
import { scripted } from '../oracles/parsers';
import { asciidoc } from '../oracles/web';

const PYTHON = ['python=3.12', 'docutils=0.21.2', 'ipython=9.17.1', 'markdown-it-py=3.0.0'];
const withPython = <T>(mode: string) =>
  scripted<T>('markup.py', (script) => [condaProgram('python', ...PYTHON), script, mode]);

/** Git's manual is AsciiDoc, in files that this release still calls `.txt`. */
const gitManual = () =>
  cachedFolder('debian/git-doc-2.39-adoc', (folder) => {
    const docs = path.join(debianFiles('git-doc=1:2.39'), 'usr/share/doc/git-doc');
    for (const name of fs.readdirSync(docs).filter((file) => file.endsWith('.txt')))
      fs.copyFileSync(path.join(docs, name), path.join(folder, name.replace(/txt$/, 'adoc')));
  });

// prettier-ignore
export const languages: Record<string, Language> = {
  xml: { packages: ['libmaven3-core-java=3.8.7', 'libmaven-parent-java=35', 'libcommons-parent-java=56', 'react-native@0.81.4', 'nodegit@0.27.0', 'votca-tutorials=2022.1'], files: /\.(xml|pom|xsd|xsl|vcxproj|csproj|plist)$/, leastLines: 100, oracle: 'Expat', keys: withPython<Key>('xml') },
  rst: { packages: ['python3.11-doc=3.11.2'], files: /\.rst\.txt$/, oracle: 'Docutils', declarations: withPython<Declaration>('rst') },
  asciidoc: { packages: ['kakoune=2022.10.31', gitManual], files: /\.(adoc|asciidoc)$/, oracle: 'Asciidoctor', declarations: asciidoc },
  notebook: { packages: ['python-statsmodels-doc=0.13.5', 'votca-tutorials=2022.1'], files: /\.ipynb$/, leastLines: 150, oracle: 'IPython, ast, markdown-it-py', declarations: withPython<Declaration>('notebook') },
};
