import { describe } from 'vitest';
import { outcome, type Pair, testPairs } from './support/index.js';

const RULE = 'no-connection-per-request';

async function request(handler: (request: object, reply: object) => Promise<unknown>, page = 'home') {
  let body: unknown;
  await handler({ page }, { json: (value: unknown) => (body = value) });
  return body;
}

const exercise: Pair['exercise'] = async (code, redis) => {
  await redis.hset('views:hash', 'a', 'b');
  const results = [await Promise.all([request(code.view, 'a'), request(code.view, 'b')])] as unknown[];
  for (const page of ['home', 'hash', 'home']) {
    for (const handler of Object.values(code)) results.push(await outcome(request(handler, page)));
  }
  return results;
};

describe('pairs', () => {
  testPairs(RULE, {
    'ioredis.ts': { clients: ['ioredis', 'ioredis5', 'iovalkey'], exercise },
    'options.ts': { clients: ['ioredis'], exercise },
    'node-redis.ts': { clients: ['redis4', 'redis5', 'redis'], exercise },
    'factory.ts': { clients: ['redis4', 'redis'], exercise },
    'commonjs.cjs': { clients: ['ioredis'], exercise },
    'class.ts': { clients: ['ioredis'], unsafe: true, exercise },
  });
});
