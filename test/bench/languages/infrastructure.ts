import os from 'node:os';
import path from 'node:path';
import { debianSources } from '../lib/debian-sources';
import type { Language } from '../lib/language-corpus';
import { debianFiles } from '../lib/packages';
import type { Declaration } from '../oracles/declaration';
import { dockerfile } from '../oracles/libraries';
import { scripted } from '../oracles/parsers';
import { make, terraform } from '../oracles/tags';

/** Debian's pglast is built for Debian's Python. */
const postgres = scripted<Declaration>('postgres.py', (script) => {
  const modules = path.join(debianFiles('python3-pglast=5.0'), 'usr/lib/python3/dist-packages');
  const libraries = path.join(debianFiles('libpg-query1504.0=15-4.0.0'), `usr/lib/${os.machine()}-linux-gnu`);
  return ['env', `PYTHONPATH=${modules}`, `LD_LIBRARY_PATH=${libraries}`, '/usr/bin/python3', script];
});

// prettier-ignore
export const languages: Record<string, Language> = {
  sql: { packages: ['postgresql-15=15', 'postgresql-15-pgtap=1.2.0', 'postgresql-15-partman=4.7.2'], files: /\.sql$/, oracle: 'PostgreSQL’s parser', declarations: postgres },
  terraform: { packages: ['@nimblehq/infra-template@2.3.0', 'python3-locust=2.12.1'], files: /\.tf$/, leastLines: 15, oracle: 'Universal Ctags', declarations: terraform },
  dockerfile: { packages: ['docker.io', 'grpc', 'xen'].map((name) => () => debianSources(name)), files: /(^|\/)Dockerfile(\.(?!template|include)[a-z\d]+)?$|\.dockerfile$/, leastLines: 25, oracle: 'dockerfile-ast', declarations: dockerfile },
  make: { packages: [() => debianSources('git'), () => debianSources('redis'), () => debianSources('libvpx'), () => debianSources('curl')], files: /(^|\/)Makefile(\.am)?$|\.mk$/, leastLines: 100, oracle: 'Universal Ctags', declarations: make },
};
