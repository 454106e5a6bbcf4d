import type { Redis } from 'ioredis';

/** A plain connection to one of our own servers. Once that is gone, commands fail at once. */
export async function connectTo(server: { host: string; port: number; password?: string }): Promise<Redis> {
  const { Redis } = await import('ioredis');
  const { host, port, password } = server;
  const redis = new Redis({ host, port, password, protocol: 2, lazyConnect: true, retryStrategy: null });
  await redis.on('error', () => undefined).connect();
  return redis;
}
