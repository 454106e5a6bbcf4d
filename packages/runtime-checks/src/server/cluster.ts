import { setTimeout } from 'node:timers/promises';
import { connectTo } from './connect.js';
import type { RedisServer } from './server.js';

export const CLUSTER_ARGS = ['--cluster-enabled', 'yes'];
const SLOTS = 16_384;

/** Makes one Cluster of servers that were started with `CLUSTER_ARGS`, each the master of an equal share of slots. */
export async function formCluster(servers: RedisServer[]): Promise<void> {
  const slots = Array.from({ length: SLOTS }, (_, slot) => slot);
  const share = Math.ceil(SLOTS / servers.length);
  await Promise.all(
    servers.map(async (server, index) => {
      const { host, port } = server;
      const redis = await connectTo(server);
      try {
        // In a container, the address that a node knows as its own is not the one that reaches it.
        await redis.config('SET', 'cluster-announce-ip', host);
        await redis.config('SET', 'cluster-announce-port', port);
        await redis.cluster('ADDSLOTS', slots.slice(index * share, (index + 1) * share));
        for (const other of servers.slice(0, index)) await redis.cluster('MEET', other.host, other.port);
        // A node announces nothing when it becomes ready, which takes it two seconds.
        while (!(await redis.cluster('INFO')).includes('cluster_state:ok')) await setTimeout(50);
      } finally {
        redis.disconnect();
      }
    }),
  );
}
