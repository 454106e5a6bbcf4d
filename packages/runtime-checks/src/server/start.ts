import path from 'node:path';
import { CONFIG_FILE, loadConfig } from '@redislint/eslint-plugin/internal';
import { CLUSTER_ARGS, formCluster } from './cluster.js';
import { findRedisServer, startLocalRedis } from './local.js';
import { type RedisOptions, type RedisServer, RedisStartError } from './server.js';

const DEFAULT_IMAGE = 'redis:7.4-alpine';

/** Starts a throwaway Redis: in a container where there is an engine, and else with redis-server from PATH. */
export async function startRedis({ image, args = [] }: RedisOptions = {}): Promise<RedisServer> {
  const chosen = image || process.env.REDISLINT_REDIS_IMAGE;
  const { startContainer } = await import('./container.js');
  const container = await startContainer(chosen || DEFAULT_IMAGE, args);
  if (container) return container;
  if (!findRedisServer()) {
    throw new RedisStartError(
      'There is no container engine and no redis-server on PATH. Install and start Docker, or install Redis (apt-get install redis-server, or brew install redis).',
    );
  }
  const server = await startLocalRedis(args);
  const unused = chosen ? `, so the image ${chosen} was not used` : '';
  return { ...server, description: `${server.description} (no container engine${unused})` };
}

/** A server for the project in a folder. Where that is configured for a Cluster, one of a single node. */
export async function startProjectRedis(folder: string, image?: string): Promise<RedisServer> {
  const isCluster = loadConfig(path.join(folder, CONFIG_FILE)).server?.cluster;
  const server = await startRedis({ image, args: isCluster ? CLUSTER_ARGS : [] });
  if (isCluster) await formCluster([server]);
  return server;
}
