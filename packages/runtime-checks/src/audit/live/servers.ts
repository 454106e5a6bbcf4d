import tls from 'node:tls';
import type { Config } from '@redislint/eslint-plugin/internal';
import { AuditError, type Server, valueOf } from '../facts.js';
import { readText, withoutMark } from '../files/read.js';
import { type Address, addressText, parseTarget } from './address.js';
import { Connection } from './connection.js';
import { databasesIn } from './info.js';
import { type LiveNode, readNode } from './node.js';
import { takeSample } from './sample.js';

export interface LiveOptions {
  /** Used where the URL has none. */
  password?: string;
  /** PEM files: the authority to trust, and the client's own certificate and key. */
  cacert?: string;
  cert?: string;
  key?: string;
  /** On a Cluster, also connects to the other nodes, at the addresses that the first one names. */
  allNodes?: boolean;
  /** The most keys to look at. */
  sample?: number;
  /** Names the key patterns, and says which are meant to last. */
  config?: Config;
  /** The key patterns in the project's source. */
  writtenKeys?: string[];
}

const DEFAULT_SAMPLE = 5000;

function certificatesOf({ cacert, cert, key }: LiveOptions): tls.ConnectionOptions {
  const read = (file?: string): string | undefined => {
    const text = file && readText(file);
    if (file && !text?.includes('-----BEGIN')) throw new AuditError(`${file} is missing, or is not a PEM file`);
    return text && withoutMark(text);
  };
  const files = { ca: read(cacert), cert: read(cert), key: read(key ?? cert) };
  try {
    return { secureContext: tls.createSecureContext(files) };
  } catch {
    throw new AuditError('--cert and --key must name a certificate and its own, unencrypted key');
  }
}

/** The other nodes in the reply to CLUSTER NODES. */
function peersIn(nodes: string): Address[] {
  return [...nodes.matchAll(/^\S+ (\S+):(\d+)@\S+ (\S+)/gm)]
    .filter(([, , , flags = '']) => !/myself|noaddr|handshake/.test(flags))
    .map(([, host = '', port]) => ({ host, port: Number(port) }))
    .sort((a, b) => a.host.localeCompare(b.host) || a.port - b.port);
}

/** The server at a URL, first, and on request the rest of its Cluster. `leftOut` says which nodes were not audited. */
export async function liveServers(
  url: string,
  options: LiveOptions,
): Promise<{ servers: Server[]; leftOut: string[] }> {
  const target = parseTarget(url);
  target.password ??= options.password;
  if (!target.tls && (options.cacert ?? options.cert ?? options.key)) {
    throw new AuditError('--cacert, --cert and --key need a rediss:// URL');
  }
  const certificates = target.tls ? certificatesOf(options) : {};
  const connections: Connection[] = [];
  const read = (address: Address): Promise<LiveNode> => {
    const connect = (): Connection => {
      const connection = new Connection(address, target, certificates);
      connections.push(connection);
      return connection;
    };
    return readNode(connect, target.username ?? 'default');
  };

  try {
    const first = await read(target);
    const nodes = [first];
    const leftOut: string[] = [];
    const isCluster = first.info.get('cluster_enabled') === '1';
    if (first.info.get('cluster_enabled') !== '0') {
      const reply = await first.connection.ask<string>('CLUSTER NODES');
      const peers = peersIn(valueOf(reply) ?? '');
      if ('unknown' in reply && isCluster) leftOut.push(reply.unknown);
      if (options.allNodes) {
        for (const result of await Promise.allSettled(peers.map(read))) {
          if (result.status === 'fulfilled') nodes.push(result.value);
          else leftOut.push((result.reason as Error).message);
        }
      } else if (peers.length > 0) {
        leftOut.push(`give --all-nodes to connect to ${peers.map(addressText).join(', ')} too`);
      }
    }

    // A replica's keys are its master's, and it shows them only on request.
    const holders = nodes.length > 1 ? nodes.filter(({ server }) => !server.isReplica) : nodes;
    if (isCluster && first.server.isReplica) await first.connection.ask('READONLY');
    const databases = holders.flatMap(({ connection, info, server }) =>
      ('value' in server.live.activity ? databasesIn(info) : [{ index: 0, keys: 0 }]).map((each) => ({
        ...each,
        connection,
      })),
    );
    const sample = await takeSample(
      databases,
      options.sample ?? DEFAULT_SAMPLE,
      options.config ?? {},
      options.writtenKeys,
    );
    first.server.live.sample = sample;
    const queue = valueOf(sample)?.find(({ isQueue }) => isQueue);
    const queueSign = queue && `it has keys like ${queue.pattern}`;
    return { servers: nodes.map(({ server }) => ({ ...server, queueSign })), leftOut };
  } finally {
    for (const connection of connections) connection.close();
  }
}
