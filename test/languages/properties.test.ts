import assert from 'node:assert/strict';
import fc from 'fast-check';
import { findSymbols } from '../../src/outline/lookup';
import { Lines } from '../../src/text/lines';
import { useWorkspace } from '../support/workspace';
import { LANGUAGES, outlineOf, sampleOf } from './samples';

const SEED = 20261225;

function checkOutline({ symbols }, text) {
  const lines = new Lines(text);
  const lastChild = new Map();
  for (const symbol of symbols) {
    const { address, start, end, parent } = symbol;
    const outer = symbols[parent] ?? { start: 0, end: text.length };
    const previous = lastChild.get(parent);
    const isSameStatement = previous?.start === start && previous.end === end;
    assert.ok(outer.start <= start && start < end && end <= outer.end, `${address} lies outside its parent`);
    assert.ok(symbol.from <= symbol.line && symbol.line <= symbol.to, `${address} does not hold its name`);
    assert.ok(!previous || previous.end <= start || isSameStatement, `${address} overlaps ${previous?.address}`);
    assert.deepEqual(
      findSymbols(symbols, lines, address).map(({ index }) => index),
      [symbol.index],
      address,
    );
    lastChild.set(parent, symbol);
  }
}

describe('in every language', () => {
  const t = useWorkspace({ inMemory: true });

  for (const { id, grammar } of LANGUAGES) {
    it(`${id}: however the sample is truncated or gouged, ranges nest and each address selects its symbol`, async () => {
      const { text } = sampleOf(id);
      const damaged = fc.tuple(fc.nat(text.length), fc.oneof(fc.constant(Infinity), fc.nat(60)));
      const holds = async ([at, length]) => {
        const cut = text.slice(0, at) + text.slice(at + length);
        checkOutline(await outlineOf(t, id, cut), cut);
      };
      await fc.assert(fc.asyncProperty(damaged, holds), {
        seed: SEED,
        numRuns: Number(process.env.RUNS ?? 100),
        examples: [[[0, 0]]],
      });
    });

    it(`${id}: replacing any symbol with what was read changes nothing`, async () => {
      const { name, text } = sampleOf(id);
      const stored = text.replaceAll('\n', '\r\n');
      const path = t.file(name, stored);
      for (const { address } of (await outlineOf(t, id, stored)).symbols) {
        const { rev, symbols } = await t.ok('symbol', { path, symbols: [address], helpers: 'none' });
        const { warnings } = await t.ok('edit', {
          path,
          rev,
          edits: [{ symbol: address, new_string: symbols[0].content }],
        });
        assert.deepEqual([t.disk(path), warnings], [stored, []], address);
      }
    });

    if (!grammar) continue;
    it(`${id}: an incremental parse gives what a fresh one does`, async () => {
      const lines = sampleOf(id).text.split('\n');
      const line = fc.nat(lines.length - 1);
      let sound = 0;
      const agrees = async ([at, removed, copied]) => {
        const key = `${at} ${removed} ${copied}`;
        const edited = lines.toSpliced(at, removed, lines[copied]).join('\n');
        await outlineOf(t, id, lines.join('\n'), key);
        const [incremental, fresh] = [await outlineOf(t, id, edited, key), await outlineOf(t, id, edited)];
        // Tree-sitter may recover from an error differently when it reuses a tree.
        if (fresh.faults.length > 0) return assert.notEqual(incremental.faults.length, 0);
        assert.deepEqual(incremental, fresh);
        sound++;
      };
      await fc.assert(fc.asyncProperty(fc.tuple(line, fc.nat(1), line), agrees), {
        seed: SEED,
        numRuns: Number(process.env.RUNS ?? 80),
      });
      assert.ok(sound >= 5, `only ${sound} edits parsed`);
    });
  }
});
