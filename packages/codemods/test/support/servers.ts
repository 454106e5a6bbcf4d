import { afterAll } from 'vitest';
import {
  connectTo,
  runModule,
  startCluster,
  startRedis,
  storedData,
} from '../../../runtime-checks/test/support/index.js';
import type { ClientName } from './project.js';

type Loaded = Awaited<ReturnType<typeof runModule>>;
type Connection = Awaited<ReturnType<typeof connectTo>>;

/** Seeds the server through `redis`, calls a module's exports, and returns what they gave. */
export type Exercise = (code: Loaded['exports'], redis: Connection) => Promise<unknown>;

let single: ReturnType<typeof startSingle> | undefined;
let cluster: ReturnType<typeof startThree> | undefined;
afterAll(() => Promise.all([single, cluster].map(async (each) => (await each)?.stop())));

async function startSingle() {
  const server = await startRedis();
  const redis = await connectTo(server);
  const stop = () => (redis.disconnect(), server.stop());
  return { url: server.url, redis, flush: () => redis.flushall(), storedData: () => storedData(redis), stop };
}

async function startThree() {
  const nodes = await startCluster();
  const seeder = await runModule(`import { Cluster } from 'ioredis'; export const redis = new Cluster([]);`, nodes);
  const stop = () => seeder.close().then(nodes.stop);
  return { ...nodes, redis: seeder.exports.redis as Connection, stop };
}

/** The test file's own server or three-node Cluster, started on first use and emptied. */
export async function emptyServer(onCluster = false) {
  const server = await (onCluster ? (cluster ??= startThree()) : (single ??= startSingle()));
  await server.flush();
  return server;
}

/** A call's value, or its error's message without what Upstash or a script puts around the server's words. */
export function outcome(promise: Promise<unknown>) {
  const framing = /^Command (\d+ \[ \w+ \] )?failed: |,? (script: \w+, on @user_script|command was: ).*/gs;
  return promise.then(
    (value) => ({ value }),
    (error: Error) => ({ error: error.message.replace(framing, '') }),
  );
}

/** Runs a module on an empty server: what the exercise returned, and all that is stored afterwards. */
export async function observe(text: string, client: ClientName, exercise: Exercise, onCluster = false) {
  const server = await emptyServer(onCluster);
  const { exports, close } = await runModule(text, { url: server.url, client });
  try {
    return { results: await exercise(exports, server.redis), data: await server.storedData() };
  } finally {
    await close();
  }
}
