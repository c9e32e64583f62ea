import assert from 'node:assert/strict';
import { useWorkspace } from '../../support/workspace';

describe('the parser, which is given its text in stretches', () => {
  const t = useWorkspace();

  for (const shift of ['', ' ']) {
    it(`gets whole characters when they start at ${shift ? 'even' : 'odd'} offsets`, async () => {
      const text = `def ${shift}f${'𝒳'.repeat(6000)}(): pass\n`;
      const { symbols, unparsed } = await t.ok('skeleton', { path: t.file('a.py', text) });
      assert.deepEqual([symbols.map(({ name }) => name.length), unparsed], [[12_001], []]);
    });
  }
});
