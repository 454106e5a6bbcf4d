import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { lastWords, RedisStartError } from './server.js';

const READY = /Ready to accept connections/i;
/** Long enough to pull an image. */
const START_LIMIT_MS = 300_000;

/**
 * Runs a guard: a program that starts a server, passes its log on, and removes it when its own input ends. It outlives
 * this process, even a killed one, so no signal handler is needed, and an application's own handlers keep their server
 * to the last. Resolves once the server is ready. `name` stands for the server in an error.
 */
export async function startGuarded(
  name: string,
  program: string,
  args: string[],
): Promise<{ log: string; stop(): Promise<void> }> {
  const env = { ...process.env, NODE_OPTIONS: '' };
  const guard = spawn(program, args, { detached: true, stdio: ['pipe', 'pipe', 'ignore'], env, windowsHide: true });
  const exited = once(guard, 'exit');
  const stop = async (): Promise<void> => {
    guard.ref();
    guard.stdin.destroy();
    await exited;
  };

  let log = '';
  const ready = await new Promise<boolean>((resolve) => {
    setTimeout(resolve, START_LIMIT_MS, false).unref();
    guard.stdout.on('end', () => resolve(false));
    guard.stdout.on('data', function read(chunk: Buffer) {
      if (!READY.test((log += chunk.toString()))) return;
      guard.stdout.off('data', read).resume();
      resolve(true);
    });
  });
  if (!ready) {
    await stop();
    throw new RedisStartError(`${name} did not start: ${lastWords(log)}`);
  }
  for (const handle of [guard, guard.stdin as Socket, guard.stdout as Socket]) handle.unref();
  return { log, stop };
}
