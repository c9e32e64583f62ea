import assert from 'node:assert/strict';
import { sampleOf } from '../../languages/samples';
import { useWorkspace } from '../../support/workspace';

describe('a file that embeds others', () => {
  const t = useWorkspace();
  const sample = (id) => t.file(sampleOf(id).name, sampleOf(id).text);
  const found = async (path, address) => (await t.ok('symbol', { path, symbols: [address] })).symbols;
  const addresses = (list) => list.map(({ address }) => address);

  it('answers to the names of its blocks, and to code under them', async () => {
    const path = sample('vue');
    for (const [asked, address] of Object.entries({
      template: '<template>',
      'script setup': '<script setup>',
      'script.signIn': 'signIn',
      'template > #login': '#login',
      '.login-box:hover': '.login-box &:hover',
      style: 'style',
    }))
      assert.deepEqual(addresses(await found(path, asked)), [address], asked);
  });

  it('counts a use in a template, also of a member of an options object', async () => {
    const script = '<script>\nexport default {\n  methods: {\n    save() {},\n    idle() {},\n  },\n};\n</script>\n';
    const path = t.file('a.vue', `<template>\n  <p @click="save" :a="b.idle">idle</p>\n</template>\n${script}`);
    assert.deepEqual((await found(path, 'save'))[0].used_by, ['<template>']);
    assert.deepEqual((await found(path, 'idle'))[0].used_by, []);
  });

  it('keeps the tags that share a line with an edited symbol', async () => {
    const path = t.file('a.html', '<script>\nvar a = 1</script><script>(b)()</script>\n');
    const { rev } = await t.ok('skeleton', { path });
    await t.ok('edit', { path, rev, edits: [{ symbol: 'a', new_string: 'var a = 2' }] });
    assert.equal(t.disk(path), '<script>\nvar a = 2</script><script>(b)()</script>\n');
  });

  for (const [id, old_string, new_string] of [
    ['vue', 'name: string)', 'name: string'],
    ['vue', 'width: 54px;\n  }', 'width: 54px;'],
    ['vue', '</form>', '</from>'],
    ['svelte', '{/each}', ''],
    ['astro', 'Astro.props;', 'Astro.props(;'],
    ['html', '"./cart.js" }', '"./cart.js"'],
    ['markdown', 'title: Guide', 'title: [Guide'],
  ]) {
    it(`${id}: refuses ${JSON.stringify(new_string)} for ${JSON.stringify(old_string)}`, () =>
      t.fails('syntax', 'edit', { path: sample(id), old_string, new_string }));
  }

  it('reads front matter by key, in TOML too, and takes the loose values of rule files', async () => {
    assert.equal((await found(t.file('a.md', '+++\n[extra]\ntoc = true\n+++\n'), 'frontmatter.extra.toc'))[0].from, 3);
    const path = t.file('a.mdc', '---\nglobs: *.ts\nargument-hint: [a] [b]\n---\n');
    assert.deepEqual((await t.ok('skeleton', { path })).unparsed, []);
  });
});
