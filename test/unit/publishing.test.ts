import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json';
import { DIST, useWorkspace } from '../support/workspace';

const ROOT = path.dirname(DIST);
const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const { contributes } = manifest;

// code-server allows every proposed API, so no suite there would notice one. Desktop VS Code refuses them.
describe('no proposed API', () => {
  /** Stable in the oldest VS Code that we admit, but for chatAgents, which 1.105 ignores. Look a name up there before you add it. */
  const STABLE = {
    points:
      'chatAgents chatInstructions colors commands configuration configurationDefaults grammars keybindings languageModelTools ' +
      'languages menus submenus views viewsContainers viewsWelcome walkthroughs',
    menus:
      'commandPalette editor/context editor/title editor/title/context explorer/context view/item/context view/title',
    tool: 'canBeReferencedInPrompt displayName icon inputSchema modelDescription name toolReferenceName userDescription when',
    view: 'contextualTitle icon id initialSize name type visibility when',
    welcome: 'contents view when',
  };
  const unknown = (names, stable) => names.filter((name) => !stable.split(' ').includes(name));

  it('is in the manifest', () => {
    assert.equal(manifest.enabledApiProposals, undefined);
    const used = {
      points: Object.keys(contributes),
      menus: Object.keys(contributes.menus).filter((menu) => !contributes.submenus.some(({ id }) => id === menu)),
      tool: contributes.languageModelTools.flatMap(Object.keys),
      view: Object.values(contributes.views).flat().flatMap(Object.keys),
      welcome: contributes.viewsWelcome.flatMap(Object.keys),
    };
    for (const [kind, names] of Object.entries(used)) assert.deepEqual(unknown(names, STABLE[kind]), [], kind);
    assert.deepEqual(Object.keys(contributes.viewsContainers), ['activitybar']);
  });

  it('can pass the type checker, which has the stable types of the oldest version and no others', () => {
    assert.equal(`^${manifest.devDependencies['@types/vscode']}`, manifest.engines.vscode);
    for (const file of fs.readdirSync(path.join(ROOT, 'src'), { recursive: true })) {
      if (file.endsWith('.ts'))
        assert.doesNotMatch(
          read(`src/${file}`),
          /declare module .vscode|vscode\.proposed|\bvscode(\.\w+)? as (?!const)/,
          file,
        );
    }
  });

  it('is among the extra properties that types let through', () => {
    const proposed =
      /\b(pastTenseMessage|presentation|toolResultMessage|toolResultDetails|findFiles2|findTextInFiles2?)\b/;
    for (const bundle of ['extension.js', 'app.js'])
      assert.equal(proposed.exec(read(`dist/${bundle}`))?.[0], undefined);
  });
});

describe('what is published', () => {
  it('gives its instructions a description and a one-word name, or VS Code 1.105 and 1.106 would skip them', () => {
    for (const { name, description } of contributes.chatInstructions)
      assert.ok(/^[\w.-]+$/.test(name ?? '') && description, name);
  });

  it('has pages with no link or image that needs a repository, and a changelog of this version', () => {
    for (const page of [manifest.vsce.readmePath, 'CHANGELOG.md'])
      assert.doesNotMatch(read(page), /\]\((?!https:|data:|#)|<img|<a /, page);
    assert.equal(/^## (\S+)/m.exec(read('CHANGELOG.md'))?.[1], manifest.version);
    for (const { name } of contributes.languageModelTools)
      assert.ok(read(manifest.vsce.readmePath).includes(name), name);
  });

  it('is checked out with LF whatever core.autocrlf says', () =>
    assert.match(read('.gitattributes'), /^\* text=auto eol=lf$/m));
});

describe('a downloaded VS Code for macOS', () => {
  const t = useWorkspace();

  it('is started by the name that its binary has', () => {
    const [old, current] = ['Electron', 'Code'].map((name) => t.abs(t.file(name, '')));
    const asked = [old, path.join(path.dirname(current), 'Electron')];
    const script = `import { withCurrentName } from './scripts/vscode/locate.mjs';
      console.log(JSON.stringify(${JSON.stringify(asked)}.map(withCurrentName)));`;
    const found = execFileSync(process.execPath, ['--input-type=module', '--eval', script], { cwd: ROOT });
    assert.deepEqual(JSON.parse(found), [old, current]);
  });
});
