import { describe, expect, test } from 'vitest';
// First, so that its servers and its folder last for the whole file.
import { outputs, typeErrors } from './support/index.js';

// In one file, these suites share the compiler, the clients' types, the server and the Cluster.
describe('expiry and keys', () => import('./codemods/expiry-and-keys.js'));
describe('shapes', () => import('./codemods/expiry-shapes.js'));
describe('generated expiries', () => import('./codemods/generated-expiries.js'));
describe('loops', () => import('./codemods/loops.js'));
describe('generated loops', () => import('./codemods/generated-loops.js'));
describe('locks', () => import('./codemods/locks.js'));
describe('faults', () => import('./codemods/faults.js'));
describe('connections', () => import('./codemods/connections.js'));
describe('wrappers and batches', () => import('./codemods/wrappers.js'));
describe('project', () => import('./codemods/project.js'));

test('what the codemods wrote passes tsc --strict', () => {
  expect(Object.keys(outputs)).not.toEqual([]);
  expect(typeErrors(outputs)).toEqual([]);
});
