import assert from 'node:assert/strict';
import fc from 'fast-check';
import { countLineEndBytes, countLinesWith, LONGEST_NEEDLE } from '../../../src/node/disk/byte-counts';

const RUNS = { seed: 20261225, numRuns: 2000 };
const textOf = (characters, maxLength, minLength = 0) =>
  fc.string({ unit: fc.constantFrom(...characters), minLength, maxLength, size: 'max' });
const text = textOf('aaab\0é\n\r', 150);

describe('counting in bytes', () => {
  it('finds the line ends that an expression does', () => {
    const agrees = (sample) =>
      assert.equal(countLineEndBytes(Buffer.from(sample)), sample.split(/\r\n|\r|\n/).length - 1);
    fc.assert(fc.property(text, agrees), RUNS);
  });

  it('finds the lines that hold a needle', () => {
    const agrees = (sample, needle) =>
      assert.equal(
        countLinesWith(Buffer.from(sample), Buffer.from(needle)),
        sample.split(/[\r\n]/).filter((line) => line.includes(needle)).length,
      );
    fc.assert(fc.property(text, textOf('aab\0é', 4, 1), agrees), RUNS);
  });

  it('stays within its memory when the text ends near the end of a page', () => {
    const needle = Buffer.alloc(LONGEST_NEEDLE, 'x');
    for (let length = 65_300; length < 65_600; length++) {
      const bytes = Buffer.alloc(length, '\n');
      assert.equal(countLineEndBytes(bytes), length);
      assert.equal(countLinesWith(bytes, needle), 0);
      assert.equal(countLinesWith(bytes.fill('x', length - LONGEST_NEEDLE), needle), 1);
    }
  });
});
