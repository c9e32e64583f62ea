import assert from 'node:assert/strict';
import { useWorkspace } from '../support/workspace';

const HELPER = 'function helper() {}\n';

/** Each is a function `f` that mentions `helper`, and whether it then uses the top-level one. */
const MENTIONS = {
  'function f() { return [1].map(helper); }': true,
  'function f() { return { helper }; }': true,
  'function f() { return `${helper()}`; }': true,
  'function f() { { const helper = 1; } return helper; }': true,
  'function f() { other(function (helper) {}); helper(); }': true,
  'function f() { return "helper"; /* helper() */ }': false,
  'function f() { return { helper: 1 }.helper; }': false,
  'function f({ a: [helper] }) { return helper; }': false,
  'function f() { { var helper = 1; } return helper; }': false,
  'function f() { try {} catch (helper) { helper(); } }': false,
  'function f() { for (const helper of []) helper(); }': false,
  'function f() { function helper() {} helper(); }': false,
  'function outer(helper) { function f() { helper(); } }': false,
  '(function () { function helper() {} function f() { helper(); } })();': false,
};

describe('dependencies', () => {
  const t = useWorkspace();
  const read = async (path, address, more = {}) =>
    (await t.ok('symbol', { path, symbols: [address], ...more })).symbols[0];

  for (const [code, isUse] of Object.entries(MENTIONS)) {
    it(`${isUse ? 'counts' : 'does not count'} ${code}`, async () => {
      const path = t.file('a.js', `${HELPER}${code}\n`);
      const usesFirstLine = (await read(path, 'f')).uses.some(({ from }) => from === 1);
      assert.deepEqual([usesFirstLine, (await read(path, ':1')).used_by.length > 0], [isUse, isUse]);
    });
  }

  it('gives `this.x` to the class that has it, not to a namesake', async () => {
    const path = t.file('a.ts', 'class A {\n  x() {}\n}\nclass B {\n  x() {}\n  y() { this.x(); }\n}\n');
    assert.deepEqual([(await read(path, 'A.x')).used_by, (await read(path, 'B.x')).used_by], [[], ['B.y']]);
  });

  it('inlines nearest first, and each helper once, cycles included', async () => {
    const path = t.file(
      'a.js',
      'function far() { top(); }\nfunction near() { far(); next(); }\nfunction next() {}\nfunction top() { near(); next(); }\n',
    );
    const { uses } = await read(path, 'top', { helpers: 'inline' });
    assert.deepEqual(
      uses.map(({ address, content }) => [address, content.length > 0]),
      [
        ['near', true],
        ['next', true],
        ['far', true],
      ],
    );
  });
});
