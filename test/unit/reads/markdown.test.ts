import assert from 'node:assert/strict';
import { useWorkspace } from '../../support/workspace';

const CASES = {
  'nests by level, even where levels are skipped': [
    '# A\n### B\ntext\n\n## C\n# D\n',
    ['A 1-5', 'A > B 2-3', 'A > C 5-5', 'D 6-6'],
  ],
  'takes underlined headings, in any line ending': ['A\r\n===\r\n\r\nB\r--\rtext', ['A 1-6', 'A > B 4-6']],
  'finds none in code': ['# A\n````\n```\n# no\n```\n````\n~~~\n# no\n~~~\n\n    # no\n', ['A 1-11']],
  'finds none in comments, quotes, lists or tags': ['# A\n<!--\n# no\n-->\n> # no\n\n- # no\n\n#no\n', ['A 1-9']],
  'finds none in a table or a formula': ['# A\na | b\n--|--\n1 | 2\n\n$$\nx\n=\ny\n$$\n', ['A 1-10']],
  'drops markup from names': ['# **A** `b_c` [d](e) ![badge](f) &amp; <i>g</i> {#id} ##\n', ['A b_c d & g 1-1']],
  'keeps what only looks like markup': [
    '# C#\n# snake_case_name\n# 2 * 3\n',
    ['C# 1-1', 'snake_case_name 2-2', '2 * 3 3-3'],
  ],
  'takes an odd space after the marks': ['#\u00a0A\n##\u3000B\n', ['A 1-2', 'A > B 2-2']],
  'tells twins apart': ['# A\n# A\n', ['A:1 1-1', 'A:2 2-2']],
  'takes YAML front matter, and no comment in it': [
    '\ufeff---\n# no\ntitle: x\n...\n# A\n',
    ['frontmatter 1-4', 'A 5-5'],
  ],
  'takes TOML front matter': ['+++\ntitle = "x"\n+++\n', ['frontmatter 1-3']],
  'takes front matter in any script': ['---\n标题: 笔记\n---\n# A\n', ['frontmatter 1-3', 'A 4-4']],
  'takes empty front matter': ['---\n---\n', ['frontmatter 1-2']],
  'takes two rules for no front matter': ['---\n\n# A\n\n---\n', ['A 3-5']],
};

describe('Markdown', () => {
  const t = useWorkspace();

  for (const [behaviour, [text, expected]] of Object.entries(CASES)) {
    it(behaviour, async () => {
      const path = t.file('a.md', text);
      const symbols = await t.symbols({ path });
      assert.deepEqual(
        symbols.map(({ address, from, to }) => `${address} ${from}-${to}`),
        expected,
      );
      for (const { address, from } of symbols)
        assert.deepEqual(
          (await t.ok('symbol', { path, symbols: [address] })).symbols.map((one) => one.from),
          [from],
        );
    });
  }

  it('tells of a fence or a comment that is never closed', async () => {
    const warnings = async (text) => (await t.ok('skeleton', { path: t.file('a.md', text) })).warnings;
    assert.match((await warnings('# A\n```js\ncode\n# B\n'))[0], /fence at line 2 is never closed/);
    assert.match((await warnings('# A\n<!-- later\n\n# B\n'))[0], /comment at line 2 is never closed/);
    assert.deepEqual(await warnings('# A\n<!-- done -->\n'), []);
    assert.deepEqual(await warnings('# A\n```js\ncode\n```'), []);
  });
});
