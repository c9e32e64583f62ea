import type { Language } from '../lib/language-corpus';
import * as parsers from '../oracles/parsers';

const OPENAPI = '@readme/oas-examples@8.2.2';
const CRATES = [
  'librust-web-sys-dev=0.3.60',
  'librust-winapi-dev=0.3.9',
  'librust-clap-dev=4.0.32',
  'librust-reqwest-dev=0.11.13',
  'librust-hyper-dev=0.14.19',
];

// prettier-ignore
export const languages: Record<string, Language> = {
  json: { packages: [OPENAPI, 'rust-web-src=1.96.0'], files: /\.json$/, oracle: 'tsc', keys: parsers.json },
  yaml: { packages: [OPENAPI, 'ansible-core=2.14', 'rust-web-src=1.96.0'], files: /\.ya?ml$/, oracle: 'PyYAML', keys: parsers.yaml },
  toml: { packages: ['rust-web-src=1.96.0', ...CRATES], files: /\.toml$|\/Cargo\.lock$/, oracle: 'tomllib', keys: parsers.toml },
};
