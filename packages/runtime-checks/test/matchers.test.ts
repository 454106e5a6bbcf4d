import fs from 'node:fs';
import { Redis } from 'ioredis';
import { createClient } from 'redis';
import { createClient as createClient4 } from 'redis4';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { record, startRecording, startRedis } from '../src/matchers/vitest.js';

let server;
beforeAll(async () => (server = await startRedis()));
afterAll(() => server.stop());

const lines = fs.readFileSync(import.meta.filename, 'utf8').split('\n');
const markedLine = lines.findIndex((line) => line.endsWith('// marked')) + 1;

describe.each([
  ['ioredis', async () => new Redis(server.url)],
  ['node-redis 6', () => createClient({ url: server.url }).connect()],
  ['node-redis 4', () => createClient4({ url: server.url }).connect()],
])('%s', (name, connect) => {
  const key = (id) => `item:${name.length}${name.at(-1)}:${id}`;
  let redis;
  beforeAll(async () => (redis = await connect()));
  afterAll(() => redis.quit());

  test('round trips', async () => {
    const together = await record(() => Promise.all([1, 2, 3].map((id) => redis.get(key(id)))));
    expect(together.result).toEqual([null, null, null]);
    expect(together).toUseAtMostRoundTrips(1);

    const inTurn = await record(async () => {
      for (const id of [1, 2, 3]) await redis.get(key(id)); // marked
    });
    expect(inTurn).toUseAtMostRoundTrips(3);
    const failing = () => expect(inTurn).toUseAtMostRoundTrips(2);
    expect(failing).toThrow('Expected at most 2 round trips, but counted 3:\n  3 × GET item:*  at ');
    expect(failing).toThrow(`matchers.test.ts:${markedLine}:`);
  });

  test('commands', async () => {
    const recording = await record(() => redis.multi().keys('*').exec());
    expect(recording).toSendCommand('KEYS');
    expect(recording).not.toSendCommand('scan');
    expect(() => expect(recording).not.toSendCommand('keys')).toThrow(
      'Expected no KEYS, but it was sent:\n  1 × KEYS  at ',
    );
    expect(() => expect(recording).toSendCommand('scan')).toThrow(
      'Expected SCAN, but only these were sent:\n  1 × MULTI',
    );
  });

  test('expiry, also of keys that were set up before the recording', async () => {
    await redis.multi().incr(key('seeded')).expire(key('seeded'), 60).incr(key('lasting')).exec();
    const expiring = await record(async () => {
      await redis.incr(key('seeded'));
      await redis.set(key('new'), 'x');
      await redis.expire(key('new'), 60);
    });
    expect(expiring).toExpireEveryKey();

    const lasting = await record(() => Promise.all([redis.incr(key('lasting')), redis.set(key('seeded'), 'x')]));
    expect(() => expect(lasting).toExpireEveryKey()).toThrow(/no TTL:\n {2}1 × INCR item:.*\n {2}1 × SET item:/);
  });

  test('connections', async () => {
    expect(await record(() => redis.ping())).not.toOpenConnection();
    const opening = await record(async () => (await connect()).quit());
    expect(() => expect(opening).not.toOpenConnection()).toThrow(
      /counted 1:\n {2}1 × connection {2}at .*matchers\.test\.ts:/,
    );
  });

  test('a recording ends when it is stopped, and fake timers do not disturb it', async () => {
    vi.useFakeTimers({ toFake: ['Date', 'performance', 'hrtime'] });
    const recorder = startRecording();
    await redis.get(key(1));
    const recording = recorder.stop();
    vi.useRealTimers();
    await redis.get(key(2));
    expect(recording.commands).toMatchObject([
      { name: 'get', keys: ['item:*'], roundTrip: 1, file: import.meta.filename },
    ]);
  });
});

test('a claim that cannot fail is an error', async () => {
  const empty = await record(() => 1);
  expect(empty).toUseAtMostRoundTrips(0);
  expect(() => expect(empty).not.toSendCommand('keys')).toThrow('Nothing was recorded');
  expect(() => expect(empty).toUseAtMostRoundTrips(5)).toThrow('Nothing was recorded');
  expect(() => expect(empty).not.toSendCommand('kyes')).toThrow('kyes is not a Redis command');
  expect(() => expect(record(() => 1)).not.toOpenConnection()).toThrow('Expected a recording');
});

test('an error of the recorded work is passed on', async () => {
  await expect(record(() => Promise.reject(new Error('broken')))).rejects.toThrow('broken');
});
