import type { Redis } from 'ioredis';

/** A plain connection to one of our own servers. Once that is gone, commands fail at once. */
export async function connectTo({ host, port }: { host: string; port: number }): Promise<Redis> {
  const { Redis } = await import('ioredis');
  const redis = new Redis({ host, port, protocol: 2, lazyConnect: true, retryStrategy: null });
  await redis.on('error', () => undefined).connect();
  return redis;
}
