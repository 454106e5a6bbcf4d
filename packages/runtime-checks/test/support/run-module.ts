import { PinnedClients } from '../../src/proofs/clients.js';
import { type LoadOptions, loadModule } from '../../src/proofs/load.js';
import { startUpstash } from './upstash.js';

/** The installed clients, each with the package that its import stands for. */
export const CLIENTS = {
  ioredis: {},
  ioredis5: { ioredis: 'ioredis5' },
  iovalkey: { ioredis: 'iovalkey' },
  redis: {},
  redis4: { redis: 'redis4' },
  redis5: { redis: 'redis5' },
  upstash: {},
} satisfies Record<string, Record<string, string>>;

async function pinnedUpstash(url: string) {
  const front = await startUpstash(url);
  const library = await import('@upstash/redis');
  class Redis extends library.Redis {
    constructor(options?: object) {
      super({ ...options, url: front.url, token: front.token });
    }
    static fromEnv = (options?: object) => new Redis(options);
  }
  return { front, modules: { '@upstash/redis': { ...library, Redis } } };
}

/**
 * Runs the text of a TypeScript or JavaScript module with one version of a client. Every client that it makes
 * connects to `url`, whatever address the text names, until `close`.
 */
export async function runModule(
  text: string,
  { url, client = 'ioredis', ...options }: LoadOptions & { url: string; client?: keyof typeof CLIENTS },
) {
  const clients = new PinnedClients(url);
  const upstash = client === 'upstash' ? await pinnedUpstash(url) : undefined;
  const close = async () => void (await Promise.all([clients.close(), upstash?.front.stop()]));
  try {
    const modules = { ...upstash?.modules, ...options.modules };
    const exports = await loadModule(text, clients, { ...options, modules }, CLIENTS[client]);
    return { exports, upstash: upstash?.front, close };
  } catch (error) {
    await close();
    throw error;
  }
}
