import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { toFunctionBody } from './load.js';

export interface Program {
  /** Resolves if the process dies, with the error that it printed. */
  crashed: Promise<string>;
  stop(): Promise<void>;
}

// The process is all ours, so every socket in it can be sent to the one server.
const HOST = `const { Socket } = require('node:net');
const { connect } = Socket.prototype;
const { hostname, port } = new URL(process.env.REDIS_URL);
Socket.prototype.connect = function () { return connect.call(this, Number(port), hostname); };
process.on('disconnect', () => process.exit()).once('message', async ({ body, from, packages }) => {
  const load = require('node:module').createRequire(from);
  await new (async () => {}).constructor('require', 'exports', body)((name) => load(packages[name] ?? name), {});
  process.send('ran');
});`;

/** Runs a module's text in a process of its own, which it can really crash. Resolves once the text has run. */
export async function spawnModule(text: string, url: string, packages: Record<string, string> = {}): Promise<Program> {
  const body = toFunctionBody(text);
  const child = spawn(process.execPath, ['-e', HOST], {
    // Yarn's Plug'n'Play finds packages through a hook in NODE_OPTIONS.
    env: { REDIS_URL: url, NODE_OPTIONS: process.versions.pnp && process.env.NODE_OPTIONS },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let printed = '';
  child.stderr?.on('data', (chunk: Buffer) => (printed += chunk.toString()));
  const crashed = once(child, 'close').then(() => /^\w*Error\b.*/m.exec(printed)?.[0] ?? 'the process ended');
  child.send({ body, from: import.meta.url, packages });
  const failure = await Promise.race([crashed, once(child, 'message').then(() => undefined)]);
  if (failure !== undefined) throw new Error(`the program did not start: ${failure}`);
  return {
    crashed,
    async stop() {
      child.kill('SIGKILL');
      await crashed;
    },
  };
}
