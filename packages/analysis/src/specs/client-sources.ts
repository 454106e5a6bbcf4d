import type { LibraryName, Topology } from './libraries.js';

/**
 * Where clients come from. A path starts at a package's default export or the package itself: `.name` takes a member,
 * `()` calls, `#` is an instance (from `new` or a type annotation), and `.(0)` is a function type's first parameter.
 */
export interface ClientSource {
  modules: string[];
  library: LibraryName;
  paths: Record<string, Topology | 'batch'>;
  /** The package hands out a client that it manages, rather than making one for the caller. */
  managed?: boolean;
  /** The paths hold only where the project depends on this package. */
  needs?: string;
  /** Only old versions have it, which no rewrite is made for. */
  mayDiffer?: boolean;
  /** Most files that import it have nothing to do with Redis. */
  isIncidental?: boolean;
}

const IOREDIS_PATHS: ClientSource['paths'] = {
  '#': 'single',
  '.Redis#': 'single',
  '.Valkey#': 'single',
  '.createClient()': 'single',
  '.Redis.createClient()': 'single',
  '.Cluster#': 'cluster',
  '.Redis.Cluster#': 'cluster',
  '.Valkey.Cluster#': 'cluster',
  '.ChainableCommander#': 'batch',
  '.Pipeline#': 'batch',
};

export const CLIENT_SOURCES: ClientSource[] = [
  { modules: ['ioredis'], library: 'ioredis', paths: IOREDIS_PATHS },
  { modules: ['iovalkey'], library: 'iovalkey', paths: IOREDIS_PATHS },
  {
    modules: ['redis', '@redis/client'],
    library: 'node-redis',
    paths: {
      '.createClient()': 'single',
      '.RedisClientType#': 'single',
      '.RedisClient#': 'single',
      '.RedisClient.create()': 'single',
      '.createMultiDbClient()': 'single',
      '.createCluster()': 'cluster',
      '.RedisClusterType#': 'cluster',
      '.RedisCluster#': 'cluster',
      '.createMultiDbCluster()': 'cluster',
      '.createClientPool()': 'pool',
      '.RedisClientPoolType#': 'pool',
      '.RedisClientPool#': 'pool',
      '.createMultiDbClientPool()': 'pool',
      '.createSentinel()': 'sentinel',
      '.RedisSentinelType#': 'sentinel',
      '.RedisSentinel#': 'sentinel',
      '.createMultiDbSentinel()': 'sentinel',
    },
  },
  {
    modules: ['', '/node', '/cloudflare', '/fastly'].map((entry) => `@upstash/redis${entry}`),
    library: 'upstash',
    paths: { '.Redis#': 'single', '.Redis.fromEnv()': 'single', '.Pipeline#': 'batch' },
  },
  {
    modules: ['@vercel/kv'],
    library: 'upstash',
    managed: true,
    paths: { '.kv': 'single', '.createClient()': 'single', '.VercelKV#': 'single' },
  },
  { modules: ['@vercel/kv'], library: 'upstash', managed: true, mayDiffer: true, paths: { '.default': 'single' } },
  { modules: ['@fastify/redis'], library: 'ioredis', managed: true, paths: { '.FastifyRedis#': 'single' } },
  {
    modules: ['fastify'],
    library: 'ioredis',
    managed: true,
    needs: '@fastify/redis',
    isIncidental: true,
    paths: {
      '().redis': 'single',
      '.fastify().redis': 'single',
      '.FastifyInstance#.redis': 'single',
      '.FastifyRequest#.server.redis': 'single',
      '.FastifyPluginAsync#.(0).redis': 'single',
      '.FastifyPluginCallback#.(0).redis': 'single',
    },
  },
  {
    modules: ['@liaoliaots/nestjs-redis', '@songkeys/nestjs-redis', '@nestjs-labs/nestjs-ioredis', 'nestjs-redis'],
    library: 'ioredis',
    managed: true,
    paths: {
      '.RedisService#.getClient()': 'single',
      '.RedisService#.getOrThrow()': 'single',
      '.RedisService#.getOrNil()': 'single',
      '.ClusterService#.getClient()': 'cluster',
      '.ClusterService#.getOrThrow()': 'cluster',
      '.ClusterService#.getOrNil()': 'cluster',
    },
  },
  { modules: ['@nestjs-modules/ioredis'], library: 'ioredis', managed: true, paths: { '.Redis#': 'single' } },
  {
    modules: ['@nestjs-labs/nestjs-redis'],
    library: 'node-redis',
    managed: true,
    paths: { '.RedisService#.getClient()': 'mixed' },
  },
  { modules: ['bun'], library: 'bun', isIncidental: true, paths: { '.RedisClient#': 'single', '.redis': 'single' } },
  {
    modules: ['@valkey/valkey-glide'],
    library: 'valkey-glide',
    paths: {
      '.GlideClient#': 'single',
      '.GlideClient.createClient()': 'single',
      '.GlideClusterClient#': 'cluster',
      '.GlideClusterClient.createClient()': 'cluster',
    },
  },
];

/** The globals that are a module. */
export const GLOBAL_MODULES: ReadonlyMap<string, string> = new Map([['Bun', 'bun']]);
