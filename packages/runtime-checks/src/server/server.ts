export interface RedisOptions {
  /** The container image. By default REDISLINT_REDIS_IMAGE, else the official one. */
  image?: string;
  /** More arguments for redis-server, such as `['--maxmemory', '10mb']`. */
  args?: string[];
}

/** A throwaway server. It ends with this process, however that ends, and never keeps it alive. */
export interface RedisServer extends AsyncDisposable {
  url: string;
  host: string;
  port: number;
  kind: 'container' | 'process';
  /** Which Redis this is and where it came from, for people. */
  description: string;
  /** Resolves once the server and its files are gone. It may be called again. */
  stop(): Promise<void>;
}

/** No Redis could be started. Its message is one line that names the cause. */
export class RedisStartError extends Error {
  override name = 'RedisStartError';
}

export function toServer(parts: Omit<RedisServer, 'url' | typeof Symbol.asyncDispose>): RedisServer {
  let stopped: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopped ??= parts.stop());
  return { ...parts, url: `redis://${parts.host}:${parts.port}`, stop, [Symbol.asyncDispose]: stop };
}

/** The product and version that a server's start-up log names. */
export function productIn(log: string): string {
  const [, name = 'Redis', version = ''] = /(\w+) version=([\d.]+)/.exec(log) ?? [];
  return `${name} ${version}`.trim();
}

/** The end of the log of a server that did not start, as one line. */
export function lastWords(log: string): string {
  return log.trim().split('\n').slice(-2).join(' ').trim();
}
