import { caches } from './caches/index.js';
import { connections } from './connections/index.js';
import { conventions } from './conventions/index.js';
import { core } from './core/index.js';
import { expiry } from './expiry/index.js';
import { keys } from './keys/index.js';
import { load } from './load/index.js';
import { queues } from './queues/index.js';
import { races } from './races/index.js';
import { replies } from './replies/index.js';
import type { Rule } from './rule.js';

const groups = {
  Core: core,
  'Locks and races': races,
  Expiry: expiry,
  Keys: keys,
  Caches: caches,
  'Load and growth': load,
  Connections: connections,
  'Calls and replies': replies,
  Queues: queues,
  Conventions: conventions,
};

export const rules: Rule[] = Object.entries(groups).flatMap(([group, members]) =>
  members.map((rule) => ({ ...rule, group })),
);
