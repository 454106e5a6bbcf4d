import { createClient } from 'redis';
export const redis = createClient().on('error', log);
export async function acquireLock(name) {
  return redis.set(`lock:${name}`, '1', { NX: true, EX: 5 });
}
export async function connect() {
  const c = createClient();
  c.on('error', log);
  await c.connect();
  return c;
}
export async function withRedis(fn) {
  const c = await connect();
  try {
    return await fn(c);
  } finally {
    await c.quit();
  }
}
