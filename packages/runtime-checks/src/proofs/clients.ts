import type { EventEmitter } from 'node:events';
import type * as Ioredis from 'ioredis';
import type * as NodeRedis from 'redis';

interface Client extends EventEmitter {
  destroy?(): unknown;
  disconnect?(): unknown;
}

/**
 * Hands out the client libraries so that every client connects to one server, whatever address the code names,
 * and can be closed afterwards. An example that says `new Redis()` must never reach a developer's own Redis.
 */
export class PinnedClients {
  readonly #made: Client[] = [];
  readonly #address: { host: string; port: number };

  constructor(readonly url: string) {
    const { hostname, port } = new URL(url);
    this.#address = { host: hostname, port: Number(port) };
  }

  /** For ioredis and iovalkey. */
  ioredis(library: typeof Ioredis): object {
    const address = this.#address;
    const track = this.#track.bind(this);
    class Redis extends library.Redis {
      constructor(...args: unknown[]) {
        // Of the options in all the arguments, the first to be given wins. Only a bare port overrides.
        const rest = args.filter((arg) => typeof arg !== 'number');
        super(...([{ ...address, path: null, sentinels: null, tls: null }, ...rest] as unknown as []));
        track(this);
      }
    }
    class Cluster extends library.Cluster {
      constructor(_nodes: unknown, options?: object) {
        super([address], options);
        track(this);
      }
    }
    const createClient = (...args: unknown[]): Redis => new Redis(...args);
    for (const [name, value] of Object.entries({
      ...library,
      default: Redis,
      Redis,
      Valkey: Redis,
      Cluster,
      createClient,
    })) {
      Object.defineProperty(Redis, name, { value, enumerable: true });
    }
    return Redis;
  }

  nodeRedis(library: typeof NodeRedis): object {
    const pin = (options: NodeRedis.RedisClientOptions = {}): NodeRedis.RedisClientOptions => {
      const socket = { ...options.socket, ...this.#address, path: undefined, tls: false as const };
      return { ...options, url: this.url, socket };
    };
    const pinned = {
      ...library,
      createClient: (options?: object) => this.#track(library.createClient(pin(options))),
      createClientPool: (options?: object, pool?: object) => this.#track(library.createClientPool(pin(options), pool)),
      createCluster: (options?: object) => this.#track(library.createCluster({ ...options, rootNodes: [pin()] })),
    };
    return { ...pinned, default: pinned };
  }

  async close(): Promise<void> {
    // A client that is closed already says so by throwing.
    await Promise.allSettled(
      this.#made.splice(0).map(async (client) => (client.destroy ?? client.disconnect)?.call(client)),
    );
  }

  #track<T extends Client>(client: T): T {
    this.#made.push(client);
    // The code runs in this process, which a client with no listener of its own would crash.
    client.on('error', () => undefined);
    for (const method of ['duplicate', 'createPool']) {
      const derive: unknown = Reflect.get(client, method);
      if (typeof derive !== 'function') continue;
      Reflect.set(client, method, (...args: unknown[]) => this.#track(derive.apply(client, args) as Client));
    }
    return client;
  }
}
