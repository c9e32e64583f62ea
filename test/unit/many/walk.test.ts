import assert from 'node:assert/strict';
import fs from 'node:fs';
import { LIMITS } from '../../../src/base/limits';
import { DEFAULT_EXCLUDE } from '../../../src/workspace/settings';
import { itOnPosix } from '../../support/systems';
import { useProjects } from './support';

const needles = (...names) => Object.fromEntries(names.map((name) => [name, 'needle\n']));

for (const inMemory of [false, true]) {
  describe(`a walk of ${inMemory ? 'a virtual file system' : 'the disk'}`, () => {
    const t = useProjects({ inMemory, settings: { exclude: [[...DEFAULT_EXCLUDE, 'secrets/**']] } });

    it('honours the ignore files of every level, the inner and later ones most', async () => {
      const p = t.project({
        ...needles(
          'kept.txt',
          'out/a.txt',
          'a.log',
          'logs/keep.log',
          'logs/b.log',
          'lib/out/a.txt',
          'lib/out/a.log',
          'local.txt',
        ),
        ...needles('back.log', 'node_modules/x/i.js', '.github/ci.yml', 'top.txt', 'lib/top.txt'),
        '.gitignore': '\ufeffout/\r\n*.log\r\n/top.txt\r\n',
        '.ignore': '!back.log\n',
        '.git/info/exclude': 'local.txt\n',
        'logs/.gitignore': '!keep.log\n',
        'lib/.gitignore': '!out/\n',
      });
      const kept = ['.github/ci.yml', 'back.log', 'kept.txt', 'lib/out/a.txt', 'lib/top.txt', 'logs/keep.log'];
      assert.deepEqual(await p.found('needle'), kept);
      assert.equal((await p.found('needle', { include_ignored: true })).length, 13);
    });

    it('enters a folder that path names, and still ignores by name inside it', async () => {
      for (const rule of ['out/', 'out/*', 'out/**']) {
        const p = t.project({
          ...needles('out/deep/a.txt', 'node_modules/x/i.js', 'node_modules/x/i.log'),
          '.gitignore': `${rule}\n*.log\n`,
        });
        assert.deepEqual(await p.found('needle', { path: p.at('out') }), ['out/deep/a.txt'], rule);
        assert.deepEqual(await p.found('needle', { path: p.at('node_modules/x') }), ['node_modules/x/i.js']);
      }
    });

    it('never reads, names or counts an excluded file', async () => {
      const p = t.project(needles('a.txt', '.env', 'secrets/b.txt', '.git/config'));
      for (const more of [{}, { include_ignored: true }, { path: p.at('**/*') }])
        assert.deepEqual(await p.found('needle', more), ['a.txt']);
      assert.match(await t.text('search', { path: p.path, pattern: 'absent' }), /^0 lines match in 1 file searched$/);
      assert.doesNotMatch(await t.text('skeleton', { path: p.path, include_ignored: true }), /env|secrets|config/);
      const { error, files } = await t.json('search', { path: p.at('secrets'), pattern: 'needle' });
      assert.ok(error?.code === 'denied' || files.length === 0);
    });

    it('takes a glob, and an existing name before the reading as one', async () => {
      const p = t.project(needles('app/[id]/page.tsx', 'app/i/page.tsx', 'app/a.ts', 'b.ts', 'c.only'));
      assert.deepEqual(await p.found('needle', { path: p.at('app/[id]') }), ['app/[id]/page.tsx']);
      assert.deepEqual(await p.found('needle', { path: p.at('app/[id]/*.tsx') }), ['app/[id]/page.tsx']);
      assert.deepEqual(await p.found('needle', { path: p.at('*.ts') }), ['b.ts']);
      assert.deepEqual(await p.found('needle', { path: p.at('app/**/*.{ts,js}') }), ['app/a.ts']);
      assert.deepEqual(await p.found('needle', { path: '*.only' }), ['c.only']);
      await t.fails('not_found', 'search', { path: p.at('nowhere/*.ts'), pattern: 'needle' });
    });

    it('finds text however it is saved, and passes over binary files', async () => {
      const text = 'one\r\nle café est très sucré\r\n';
      const p = t.project({
        'bom.txt': `\ufeff${text}`,
        'cr.txt': text.replaceAll('\n', ''),
        'nfd.txt': text.normalize('NFD'),
        'wide.txt': Buffer.from(`\ufeff${text}`, 'utf16le'),
        'wide-be.txt': Buffer.from(text, 'utf16le').swap16(),
        'western.txt': Buffer.from(text, 'latin1'),
        'a.bin': Buffer.from('\0\0\x01\x02le café\0\0\0\0'),
      });
      for (const pattern of ['café', '^le caf.+$', 'le caf', '\\best\\b|Other']) {
        const { files, skipped } = await p.search(pattern);
        assert.deepEqual([files.map(({ matches }) => matches[0].line), skipped], [[2, 2, 2, 2, 2, 2], []], pattern);
      }
    });

    it('says which files were too large to search', async () => {
      const p = t.project({ ...needles('a.txt'), 'big.txt': Buffer.alloc(LIMITS.parseBytes + 1, 'needle\n') });
      assert.deepEqual((await p.search('needle')).skipped, [{ path: p.at('big.txt'), reason: 'over 16 MB' }]);
      assert.match(
        await t.text('search', { path: p.path, pattern: 'needle' }),
        /Not searched: \S+big\.txt \(over 16 MB\)/,
      );
    });
  });
}

describe('a walk', () => {
  const t = useProjects();
  const editor = useProjects({ inMemory: true, hidden: ['**/build', '**/*.tmp'] });
  const small = useProjects({ inMemory: true, scanLimits: { scanFiles: 3, scanSeconds: 20 } });
  const hurried = useProjects({ inMemory: true, scanLimits: { scanFiles: 1000, scanSeconds: 0 } });
  const impatient = useProjects({ limits: { regexStallSeconds: 0.2 } });

  itOnPosix('follows a link to a file only where a read would, and no link to a folder', async () => {
    const p = t.project(needles('a.txt', '.env'));
    const other = t.project(needles('b.txt'));
    fs.writeFileSync(t.abs('../outside.txt'), 'needle\n');
    const links = {
      loop: p.path,
      twin: p.at('a.txt'),
      env: p.at('.env'),
      out: '../outside.txt',
      far: other.at('b.txt'),
      broken: 'none',
    };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(t.abs(target), t.abs(p.at(name)));
    assert.deepEqual(await p.found('needle'), ['a.txt', 'far']);
  });

  it("honours the editor's exclusions, and sees its unsaved text", async () => {
    const p = editor.project(needles('a.txt', 'b.txt', 'c.tmp', 'build/d.txt'));
    editor.volume.unsaved.set(editor.abs(p.at('a.txt')), 'typed\n');
    assert.deepEqual(await p.found('needle'), ['b.txt']);
    assert.deepEqual(await p.found('needle', { path: p.at('build') }), ['build/d.txt']);
    assert.equal((await p.search('typed')).files[0].unsaved, true);
  });

  it('says how far it got when it meets a limit', async () => {
    const many = needles(...Array.from({ length: 70 }, (_, index) => `f${index}.txt`));
    const { total_files, warnings } = await small.project(many).search('needle');
    assert.equal(total_files, 3);
    assert.match(warnings.join(), /Partial.*limit of 3 files.*path/);
    const late = await hurried.project(many).search('needle');
    assert.match(late.warnings.join(), new RegExp(`Partial.*after ${late.total_files} of 70 files`));
  });

  it('loses only the file on which an expression runs away', async () => {
    const p = impatient.project({ 'a.txt': `${'a'.repeat(60)}!\n`, 'b.txt': 'aaa\n' });
    const reply = await p.search('^(a+)+$');
    assert.deepEqual([p.paths(reply), reply.skipped.map(({ path }) => path)], [['b.txt'], [p.at('a.txt')]]);
  });

  it('reports its progress, and can be cancelled', async () => {
    const p = t.project(needles('a.txt'));
    const controller = new AbortController();
    await t.fails(
      'cancelled',
      'search',
      { path: p.path, pattern: 'needle' },
      { signal: controller.signal, onProgress: () => controller.abort() },
    );
  });
});
