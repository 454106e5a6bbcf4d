import { CLUSTER_ARGS, formCluster } from '../../src/server/cluster.js';
import { connectTo } from '../../src/server/connect.js';
import { startLocalRedis } from '../../src/server/local.js';
import { type StoredData, storedData } from '../../src/proofs/stored-data.js';

/** A real Cluster of three masters, from redis-server on PATH. It takes about three seconds, so share it in a file. */
export async function startCluster(args: string[] = []) {
  const nodes = await Promise.all([1, 2, 3].map(() => startLocalRedis([...CLUSTER_ARGS, ...args])));
  await formCluster(nodes);
  const connections = await Promise.all(nodes.map(connectTo));
  return {
    url: nodes[0].url,
    nodes,
    /** A plain connection to each node. */
    connections,
    flush: () => Promise.all(connections.map((redis) => redis.flushall())),
    storedData: async (): Promise<StoredData> => Object.assign({}, ...(await Promise.all(connections.map(storedData)))),
    stop: () => Promise.all(nodes.map((node) => node.stop())),
  };
}
