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
          { group: ['@redislint/analysis/*'], message: 'The analysis has one public entry.' },
          { regex: `\\.\\./(${layers.join('|')})/src/`, message: 'Import another package by its name.' },
        ],
      },
    ],
  },
}));

// What differs between libraries is a row in a table, so that a new library means new rows and no search.
const LIBRARY = String.raw`/^(ioredis|iovalkey|node-redis|upstash|glide|bun|bullmq|bull|keyv|cache-manager|redlock)$/`;
const librariesInSpecs = {
  files: ['packages/{analysis,eslint-plugin,codemods}/src/**'],
  ignores: ['packages/analysis/src/specs/**'],
  rules: {
    'no-restricted-syntax': [
      'error',
      {
        selector: `Literal[value=${LIBRARY}], Property > Identifier.key[name=${LIBRARY}], MemberExpression > Identifier.property[name=${LIBRARY}]`,
        message: "A library's name belongs in a table in analysis/src/specs.",
      },
    ],
  },
};

export default defineConfig(
  { ignores: ['**/dist/'] },
  js.configs.recommended,
  tseslint.configs.strict,
  oneWayDependencies,
  librariesInSpecs,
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
