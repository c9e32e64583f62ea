import assert from 'node:assert/strict';
import { signatureOf } from '../../../src/outline/signatures';

describe('a shortened signature', () => {
  const CASES = [
    ['add', 'async add<T>(item: Map<T, string>, count = f(1, 2)): Promise<Line>', 'add(item, count)'],
    ['Write', 'func (w *chunkWriter) Write(p []byte) (n int, err error)', 'Write(p []byte)'],
    ['size', 'public static get size(): number', 'get size()'],
    ['size', 'set size(value: number)', 'set size(value)'],
    ['invoke', 'var invoke = rest(function (list, path)', 'invoke(list, path)'],
    ['Row', 'const Row = memo(forwardRef((props: Props, ref) =>', 'Row(props, ref)'],
  ];
  for (const [name, signature, short] of CASES) {
    it(`of ${signature} is ${short}`, () => {
      assert.equal(signatureOf({ name, signature, kind: 'function' }, 'short'), short);
    });
  }

  it('has empty brackets only if there are no parameters', () => {
    const shortest = (signature) => signatureOf({ name: 'add', signature, kind: 'function' }, 'name');
    assert.deepEqual([shortest('function add()'), shortest('function add(item)')], ['add()', 'add']);
  });
});
