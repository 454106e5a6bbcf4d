// What the analysis assumes of the libraries, checked against them on a real server.
import fs from 'node:fs';
import path from 'node:path';
import KeyvRedis from '@keyv/redis';
import { Queue, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import Keyv from 'keyv';
import { RateLimiterRedis } from 'rate-limiter-flexible';
import Redlock from 'redlock';
import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { connectTo, runModule, startRedis } from './support/index.js';

let url, redis;
beforeAll(async () => {
  const server = await startRedis();
  [url, redis] = [server.url, await connectTo(server)];
  return () => server.stop();
});
beforeEach(() => redis.flushall());

/** Processes a queue's waiting jobs, and gives their number. */
async function drain(name: string) {
  const worker = new Worker(name, null, { connection: { url } });
  let count = 0;
  for (let job; (job = await worker.getNextJob('token', { block: false })); count++)
    await job.moveToCompleted('done', 'token', false);
  await worker.close();
  return count;
}

/** Runs the first example under a heading of a rule's page. */
async function example(rule: string, heading: string, queue: string) {
  const page = fs.readFileSync(path.join(import.meta.dirname, `../../../docs/rules/${rule}.md`), 'utf8');
  const [, code] = new RegExp(`^## ${heading}\\n[^]*?^\`\`\`ts\\n([^]*?)^\`\`\``, 'm').exec(page);
  const { exports, close } = await runModule(code, { url });
  onTestFinished(() => exports[queue].close().then(close));
  return exports;
}

describe('BullMQ', () => {
  test.each([
    ['Bad', 3],
    ['Good', 0],
  ])('the %s example of require-job-cleanup keeps %i of 3 jobs', async (heading, kept) => {
    const { welcome } = await example('require-job-cleanup', heading, 'mail');
    for (const address of ['a', 'b', 'c']) await welcome(address);
    expect(await drain('mail')).toBe(3);
    expect(await redis.keys('bull:mail:[1-3]')).toHaveLength(kept);
  });

  test.each([
    ['Bad', 0],
    ['Good', 1],
  ])('the %s example of valid-queue-options processes %i jobs on its second run', async (heading, second) => {
    const { refreshFeed } = await example('valid-queue-options', heading, 'feeds');
    const run = () => refreshFeed('news').then(() => drain('feeds'));
    expect([await run(), await run()]).toEqual([1, second]);
  });

  test('throws on the connections, names and ids that are reported', async () => {
    const client = (options) => new Redis(url, { lazyConnect: true, ...options });
    expect(() => new Worker('a', null, { connection: client({}) })).toThrow('maxRetriesPerRequest');
    expect(() => new Worker('a', null, {} as never)).toThrow('requires a connection');
    expect(() => new Queue('a', { connection: client({ keyPrefix: 'app:' }) })).toThrow('prefix');
    expect(() => new Queue('a:b', { connection: { url } })).toThrow('cannot contain');
    const queue = new Queue('a', { connection: { url } });
    onTestFinished(() => queue.close());
    await expect(queue.add('a', {}, { jobId: 'a:b' })).rejects.toThrow('cannot contain');
    await expect(queue.add('a', {}, { jobId: '42' })).rejects.toThrow('integers');
    expect((await queue.add('a', {}, { jobId: 'a:b:c' })).id).toBe('a:b:c');
  });
});

test("Keyv counts in milliseconds, falls back on its constructor's TTL, and takes 0 for none", async () => {
  const store = new KeyvRedis(url);
  onTestFinished(() => store.disconnect());
  const [plain, limited] = [new Keyv(store), new Keyv(store, { ttl: 50_000 })];
  const secondsAfter = async (write) => {
    await redis.flushall();
    await write();
    return redis.ttl(await redis.randomkey());
  };
  expect(await secondsAfter(() => plain.set('a', {}))).toBe(-1);
  expect(await secondsAfter(() => plain.set('a', {}, 90_000))).toBeCloseTo(90, -1);
  expect(await secondsAfter(() => limited.set('a', {}))).toBeCloseTo(50, -1);
  expect(await secondsAfter(() => limited.set('a', {}, 0))).toBe(-1);
});

test('Redlock counts in milliseconds, throws when the lock is taken, and releases only its own', async () => {
  const locks = new Redlock([redis], { retryCount: 0 });
  const lock = await locks.acquire(['orders'], 90_000);
  expect(await redis.ttl('orders')).toBeCloseTo(90, -1);
  await expect(locks.acquire(['orders'], 90_000)).rejects.toThrow();
  await redis.set('orders', 'another');
  await expect(lock.release()).rejects.toThrow();
  expect(await redis.get('orders')).toBe('another');
});

test('rate-limiter-flexible counts in seconds', async () => {
  await new RateLimiterRedis({ storeClient: redis, points: 5, duration: 90 }).consume('a');
  expect(await redis.ttl(await redis.randomkey())).toBeCloseTo(90, -1);
});
