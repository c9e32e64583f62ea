import assert from 'node:assert/strict';
import { detectLanguage } from '../../src/outline/language';
import { LANGUAGES } from './samples';

const CASES = [
  ['a.txt', '', 'python', 'python'],
  ['a.py', '', 'plaintext', 'python'],
  ['A.PY', '#!/bin/sh\n', undefined, 'python'],
  ['Rakefile', '', undefined, 'ruby'],
  ['deploy', '#!/usr/bin/env bash\n', undefined, 'bash'],
  ['run', '#!/usr/bin/python3.11\r\n', undefined, 'python'],
  ['a.h', '/* a class of things */\nint f(void);\n', undefined, 'c'],
  ['a.h', 'namespace shop {\n}\n', undefined, 'cpp'],
  ['a.h', 'class Cart {\n};\n', 'c', 'cpp'],
  ['a.js', '/**\n * @flow\n */\n', undefined, 'tsx'],
  ['tsconfig.app.json', '', undefined, 'jsonc'],
  ['jsconfig-test.json', '', 'json', 'jsonc'],
  ['config.json', '', undefined, 'json'],
  ['notes', 'hello\n', undefined, undefined],
];

describe('the language of a file', () => {
  for (const [name, text, editorLanguage, expected] of CASES) {
    it(`is ${expected} for ${name} ${JSON.stringify(text)}, which the editor calls ${editorLanguage}`, () => {
      assert.equal(detectLanguage(LANGUAGES, { name, editorLanguage }, text)?.id, expected);
    });
  }
});
