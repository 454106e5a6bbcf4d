import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findProgram } from '../trace/environment.js';
import { startGuarded } from './guard.js';
import { productIn, type RedisServer, RedisStartError, toServer } from './server.js';

const GUARD = `folder=$1; shift
"$@" </dev/null 2>&1 &
exec >/dev/null
read _; kill -9 $!; wait; command -p rm -rf "$folder"`;

export const findRedisServer = (): string | undefined => findProgram(['redis-server', 'valkey-server']);

/** Starts redis-server from PATH on a free loopback port. `args` may depend on the port that was chosen. */
export async function startLocalRedis(args: string[] | ((port: number) => string[]) = []): Promise<RedisServer> {
  const program = findRedisServer();
  if (!program) {
    throw new RedisStartError(
      'redis-server is not on PATH: install it (apt-get install redis-server, or brew install redis)',
    );
  }
  for (let attempt = 1; ; attempt++) {
    // Binding is the only test of a port that has no race. This range, and the Cluster bus 10000
    // above it, lie below the ports that systems give to outgoing connections.
    const port = randomInt(12_000, 22_000);
    try {
      return await startOnPort(program, port, typeof args === 'function' ? args(port) : args);
    } catch (error) {
      if (attempt === 20 || !/in use|failed listening/i.test((error as Error).message)) throw error;
    }
  }
}

async function startOnPort(program: string, port: number, args: string[]): Promise<RedisServer> {
  const host = '127.0.0.1';
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'redislint-redis-'));
  const command = [program, '--port', String(port), '--bind', host, '--dir', folder, '--save', '', ...args];
  const { log, stop } = await startGuarded(program, '/bin/sh', ['-c', GUARD, 'redislint', folder, ...command]);
  return toServer({ host, port, kind: 'process', description: `${productIn(log)}, from ${program}`, stop });
}
