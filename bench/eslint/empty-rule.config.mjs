import base from './base.mjs';

// The least that any plugin can cost: with a rule on, ESLint holds each file's tree until a full garbage collection.
export default [
  base,
  { plugins: { bench: { rules: { empty: { create: () => ({}) } } } }, rules: { 'bench/empty': 'error' } },
];
