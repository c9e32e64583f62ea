import fs from 'node:fs';
import path from 'node:path';
import { cachedFolder } from './cache';
import { run } from './packages';

/** Options that give apt an index of source packages in the cache, so that the system's lists need not change. */
function sourceIndex() {
  const optionsFor = (folder: string) =>
    [
      `Dir::Etc::SourceList=${folder}/sources.list`,
      'Dir::Etc::SourceParts=-',
      `Dir::State::Lists=${folder}/lists`,
      `Dir::Cache=${folder}`,
    ].flatMap((option) => ['-o', option]);
  return optionsFor(
    cachedFolder('debian-sources/index', (folder) => {
      const query = ['indextargets', '--format', '$(REPO_URI)', 'Codename: bookworm', 'Origin: Debian'];
      const [mirror] = run('apt-get', query).split('\n');
      const key = '[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]';
      fs.writeFileSync(path.join(folder, 'sources.list'), `deb-src ${key} ${mirror} bookworm main\n`);
      fs.mkdirSync(path.join(folder, 'lists'));
      run('apt-get', [...optionsFor(folder), 'update']);
    }),
  );
}

/** The upstream files of a source package of Debian 12, for a language whose binary packages hold no source. */
export const debianSources = (name: string) =>
  cachedFolder(`debian-sources/${name}`, (cwd) => {
    run('apt-get', [...sourceIndex(), 'source', '--download-only', '--only-source', name], { cwd });
    for (const file of fs.readdirSync(cwd)) {
      if (/\.orig.*\.tar\.\w+$/.test(file)) run('tar', ['xf', file, '--no-same-owner'], { cwd });
      fs.rmSync(path.join(cwd, file));
    }
  });
