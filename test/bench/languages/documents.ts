import type { Language } from '../lib/language-corpus';
import { condaProgram } from '../lib/packages';
import type { Declaration, Key } from '../oracles/declaration';
import { scripted } from '../oracles/parsers';
import { asciidoc } from '../oracles/web';

const PYTHON = ['python=3.12', 'docutils=0.21.2', 'ipython=8.30.0', 'markdown-it-py=3.0.0'];
const withPython = <T>(mode: string) =>
  scripted<T>('markup.py', (script) => [condaProgram('python', ...PYTHON), script, mode]);

// prettier-ignore
export const languages: Record<string, Language> = {
  xml: { packages: ['libmaven3-core-java=3.8.7', 'libmaven-parent-java=35', 'libcommons-parent-java=56', 'react-native@0.81.4', 'nodegit@0.27.0', 'votca-tutorials=2022.1'], files: /\.(xml|pom|xsd|xsl|vcxproj|csproj|plist)$/, leastLines: 100, oracle: 'Expat', keys: withPython<Key>('xml') },
  rst: { packages: ['python3.11-doc=3.11.2'], files: /\.rst\.txt$/, oracle: 'Docutils', declarations: withPython<Declaration>('rst') },
  asciidoc: { packages: ['asciidoctor-doc=2.0.18', 'kakoune=2022.10.31', 'ruby-asciidoctor-pdf=2.3.4'], files: /\.(adoc|asciidoc)$/, leastLines: 100, oracle: 'Asciidoctor', declarations: asciidoc },
  notebook: { packages: ['python-statsmodels-doc=0.13.5', 'votca-tutorials=2022.1'], files: /\.ipynb$/, leastLines: 150, oracle: 'IPython, ast, markdown-it-py', declarations: withPython<Declaration>('notebook') },
};
