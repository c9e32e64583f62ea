import assert from 'node:assert/strict';
import { HEAP_CAP_MB, OVER_LIMIT, refusalsUnderCap, SMALL_TEXT } from '../../support/over-limit';
import { useWorkspace } from '../../support/workspace';

/** Every other case is refused before it reads a byte or starts a worker. */
const NEEDS_WORK = {
  'an edit whose result is 1 GB': { bytesRead: SMALL_TEXT.length },
  'a runaway expression': { code: 'timeout', bytesRead: SMALL_TEXT.length, workers: 1 },
};

describe(`input past a limit, in a heap of ${HEAP_CAP_MB} MB`, () => {
  const t = useWorkspace();
  let refusals;
  before(() => {
    refusals = refusalsUnderCap(t.root);
  });

  for (const [name, [, , limit]] of Object.entries(OVER_LIMIT)) {
    it(`${name} is refused by name, with no needless work`, () => {
      const { code, message, bytesRead, workers } = refusals[name];
      const expected = { code: 'too_large', bytesRead: 0, workers: 0, ...NEEDS_WORK[name] };
      assert.deepEqual({ code, bytesRead, workers }, expected);
      assert.ok(message.includes(limit), message);
    });
  }

  it('changes no file', () => assert.equal(t.disk('small.ts'), SMALL_TEXT));
});
