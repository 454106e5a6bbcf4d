import type { Redis } from 'ioredis';

/** Each key's type, value and TTL. The TTL is in seconds, rounded up to the next 5, so that two runs compare equal. */
export type StoredData = Record<string, { type: string; value: unknown; ttl: number | 'never' }>;

const READERS: Record<string, (redis: Redis, key: string) => Promise<unknown>> = {
  string: (redis, key) => redis.get(key),
  hash: (redis, key) => redis.hgetall(key),
  list: (redis, key) => redis.lrange(key, 0, -1),
  set: async (redis, key) => (await redis.smembers(key)).sort(),
  zset: (redis, key) => redis.call('ZRANGE', key, 0, -1, 'WITHSCORES'),
  // An entry's id is the time at which it was added.
  stream: async (redis, key) => (await redis.xrange(key, '-', '+')).map(([, fields]) => fields),
};

/** All that a throwaway server holds. */
export async function storedData(redis: Redis): Promise<StoredData> {
  const read = async (key: string): Promise<[string, StoredData[string]]> => {
    const [type, left] = await Promise.all([redis.type(key), redis.pttl(key)]);
    const ttl = left < 0 ? 'never' : Math.ceil(left / 5000) * 5;
    return [key, { type, value: await READERS[type]?.(redis, key), ttl }];
  };
  return Object.fromEntries(await Promise.all((await redis.keys('*')).sort().map(read)));
}
