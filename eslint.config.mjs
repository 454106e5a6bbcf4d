import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import tseslint from 'typescript-eslint';

// Each package may import only those before it, and only through their entry points.
const layers = ['analysis', 'eslint-plugin', 'codemods', 'runtime-checks', 'cli'];
const oneWayDependencies = layers.map((name, index) => ({
  files: [`packages/${name}/src/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            group: layers.slice(index).map((later) => `@redislint/${later}`),
            message: `Dependencies point one way: ${layers.join(' <- ')}.`,
          },
          { regex: `\\.\\./(${layers.join('|')})/src/`, message: 'Import another package by its name.' },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['**/dist/'] },
  js.configs.recommended,
  tseslint.configs.strict,
  oneWayDependencies,
  {
    files: ['**/*.cjs'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    files: ['packages/*/src/**'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['**/*.{js,mjs,cjs}'],
    languageOptions: {
      globals: Object.fromEntries(Object.getOwnPropertyNames(globalThis).map((name) => [name, false])),
    },
  },
);
