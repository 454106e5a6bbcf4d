import { describe } from 'vitest';
// First, so that its servers and its folder last for the whole file.
import './support/index.js';

// In one file, these suites share the clients' types, the server and the Cluster.
describe('loops', () => import('./restructuring/loops.js'));
describe('generated loops', () => import('./restructuring/generated-loops.js'));
describe('locks', () => import('./restructuring/locks.js'));
describe('faults', () => import('./restructuring/faults.js'));
describe('connections', () => import('./restructuring/connections.js'));
