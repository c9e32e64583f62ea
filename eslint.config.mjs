import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Imports run vscode → node → tools → core and never back; the workers see only core. */
const layer = (name, forbiddenLayers, forbiddenModules) => ({
  files: [`src/${name}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      { patterns: [{ regex: `^(\\.\\./)+(${forbiddenLayers})/` }, { regex: `^(${forbiddenModules})$` }] },
    ],
  },
});
const HOST_MODULES = 'vscode|(node:)?(fs|fs/promises|child_process|worker_threads)';

export default defineConfig(
  { ignores: ['dist', '.cache', 'test/languages/samples', 'test/fixtures', 'media/sample'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  {
    files: ['src/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  layer('core', 'tools|node|vscode|worker', HOST_MODULES),
  layer('tools', 'node|vscode|worker', HOST_MODULES),
  layer('worker', 'tools|node|vscode', 'vscode'),
  layer('node', 'vscode', 'vscode'),
);
