import assert from 'node:assert/strict';
import fc from 'fast-check';
import { ByteCounter, LONGEST_NEEDLE } from '../../../src/workspace/disk/byte-counter';

const RUNS = { seed: 20261225, numRuns: 2000 };
const textOf = (characters, maxLength, minLength = 0) =>
  fc.string({ unit: fc.constantFrom(...characters), minLength, maxLength, size: 'max' });
const text = textOf('aaab\0é\n\r', 150);

describe('counting in bytes', () => {
  const counter = new ByteCounter(300);
  /** Leaves what an earlier text put after it. */
  const loaded = (sample) => counter.buffers[0].subarray(0, counter.buffers[0].write(sample));

  it('finds the line ends that an expression does', () => {
    const agrees = (sample) => assert.equal(counter.lineEnds(loaded(sample)), sample.split(/\r\n|\r|\n/).length - 1);
    fc.assert(fc.property(text, agrees), RUNS);
  });

  it('finds the lines that hold a needle', () => {
    const agrees = (sample, needle) =>
      assert.equal(
        counter.linesWith(loaded(sample), Buffer.from(needle)),
        sample.split(/[\r\n]/).filter((line) => line.includes(needle)).length,
      );
    fc.assert(fc.property(text, textOf('aab\0é', 4, 1), agrees), RUNS);
  });

  it('stays within each buffer, also where the memory ends', () => {
    const needle = Buffer.alloc(LONGEST_NEEDLE, 'x');
    for (let length = 32_590; length < 32_620; length++) {
      const tight = new ByteCounter(length);
      for (const bytes of tight.buffers) bytes.fill('\n');
      for (const bytes of tight.buffers) {
        assert.equal(tight.lineEnds(bytes), length);
        assert.equal(tight.linesWith(bytes, needle), 0);
        assert.equal(tight.linesWith(bytes.fill('x', length - LONGEST_NEEDLE), needle), 1);
      }
    }
  });
});
