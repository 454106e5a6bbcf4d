/** Packages that keep their data in Redis, and do not say so in their names. */
const BUILT_ON_REDIS =
  /^(bee-queue|kue|node-resque|rsmq|rsmq-worker|groupmq|glide-mq|warlock|node-redlock|@taskforcesh\/bullmq-pro|@upstash\/(lock|query|realtime)|resumable-stream)$/;

/** Packages that are named after Redis, and store nothing in it. */
const BESIDE_REDIS =
  /^@types\/|^@ioredis\/|^@redis\/|redislint|instrumentation|mock|memory-server|testcontainers|^redis-(errors|parser|commands|info|url)$/;

export function isBuiltOnRedis(name: string): boolean {
  return BUILT_ON_REDIS.test(name) || (/redis(?!trib|cover)|valkey/.test(name) && !BESIDE_REDIS.test(name));
}
