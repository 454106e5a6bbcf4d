import type { Redis } from 'ioredis';
import type { RedisServer } from '../server/server.js';
import { PinnedClients } from './clients.js';
import { loadModule } from './load.js';
import type { Case, Lab } from './proof.js';
import { type Program, spawnModule } from './spawn.js';
import { Wire } from './wire.js';

/** A server with the proofs' own connection to it. */
export interface Bench {
  server: RedisServer;
  redis: Redis;
}

/** Only ends a hang. No proof depends on how long anything takes. */
const TIME_LIMIT_SECONDS = 30;

const MAKE_CLIENT = {
  ioredis: `const { Redis, Cluster } = require('ioredis');
    exports.client = cluster ? new Cluster([], options) : new Redis(options);
    await require('node:events').once(exports.client, 'ready');`,
  'node-redis': `exports.client = require('redis')[cluster ? 'createCluster' : 'createClient'](options);
    await exports.client.connect();`,
};

const mutedConsole = new Proxy({}, { get: () => () => undefined });

/** Gives `use` a lab for one version of the code, and leaves no connection or process behind. */
export async function inLab<T>(
  { server, redis }: Bench,
  { library, proof }: Pick<Case, 'library' | 'proof'>,
  code: string,
  use: (lab: Lab) => Promise<T>,
): Promise<T> {
  await Promise.all([redis.flushall(), redis.script('FLUSH')]);
  const wire = await Wire.to(server);
  const clients = new PinnedClients(wire.url);
  const programs: Program[] = [];
  const lab: Lab = {
    library,
    redis,
    wire,
    load: (options) =>
      loadModule(code, clients, { ...options, globals: { console: mutedConsole, ...options?.globals } }),
    async client(options) {
      const globals = { options, cluster: proof.cluster };
      return (await loadModule(MAKE_CLIENT[library], clients, { globals })).client;
    },
    async spawn(andThen = '') {
      const program = await spawnModule(`${code}\n${andThen}`, wire.url);
      programs.push(program);
      return program;
    },
  };
  let timer: NodeJS.Timeout | undefined;
  const hang = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no end after ${TIME_LIMIT_SECONDS} s`)), TIME_LIMIT_SECONDS * 1000);
  });
  try {
    return await Promise.race([use(lab), hang]);
  } finally {
    clearTimeout(timer);
    await Promise.all([clients.close(), ...programs.map((program) => program.stop())]);
    await wire.close();
  }
}
