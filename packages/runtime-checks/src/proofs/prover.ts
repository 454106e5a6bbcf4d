import { CLUSTER_ARGS, formCluster } from '../server/cluster.js';
import { connectTo } from '../server/connect.js';
import type { RedisServer } from '../server/server.js';
import { startRedis } from '../server/start.js';
import type { Bench } from './lab.js';
import type { Case, ProofResult } from './proof.js';
import { prove } from './prove.js';

/** The servers that a list of cases needs. Cases share them, so they are proved one at a time. */
export interface Prover {
  description: string;
  prove(proved: Case): Promise<ProofResult>;
  stop(): Promise<void>;
}

export async function startProver(cases: Case[], image?: string): Promise<Prover> {
  const servers: RedisServer[] = [];
  const stop = async (): Promise<void> => void (await Promise.all(servers.map((server) => server.stop())));
  const startBench = async (args: string[]): Promise<Bench> => {
    const server = await startRedis({ image, args });
    servers.push(server);
    return { server, redis: await connectTo(server) };
  };
  try {
    const single = await startBench([]);
    const cluster = cases.some(({ proof }) => proof.cluster) ? await startBench(CLUSTER_ARGS) : undefined;
    // The Cluster gets ready while the first proofs run. If it cannot, the proofs that need it say so.
    const formed = cluster && formCluster([cluster.server]).catch(() => undefined);
    return {
      description: single.server.description,
      async prove(proved) {
        if (!cluster || !proved.proof.cluster) return prove(single, proved);
        await formed;
        return prove(cluster, proved);
      },
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}
