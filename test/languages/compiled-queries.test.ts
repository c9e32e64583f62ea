import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { Query } from 'web-tree-sitter';
import { Grammars } from '../../src/languages/syntax/grammar';
import { DIST } from '../support/workspace';
import { sampleOf } from './samples';

describe('queries compiled by the build', () => {
  const grammars = new Grammars(DIST);
  const describeMatches = (query, tree) =>
    query
      .matches(tree.rootNode)
      .map(({ patternIndex, setProperties, captures }) => [
        patternIndex,
        setProperties,
        captures.map(({ name, node }) => [name, node.startIndex, node.endIndex]),
      ]);

  // Between them these have predicates, properties, negated fields, anchors and quantifiers.
  for (const id of ['go', 'php', 'rust']) {
    it(`${id}: match what the source does`, async () => {
      const grammar = await grammars.load(id);
      const tree = grammar.parse(sampleOf(id).text);
      const loaded = grammar.query('definitions');
      const source = fs.readFileSync(path.join(DIST, 'grammars', id, 'definitions.scm'), 'utf8');
      assert.ok(fs.existsSync(path.join(DIST, 'grammars', id, 'definitions.scm.json')));
      assert.notDeepEqual(describeMatches(loaded, tree), []);
      assert.deepEqual(describeMatches(loaded, tree), describeMatches(new Query(grammar.language, source), tree));
    });
  }
});
