import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { GenericContainer, getContainerRuntimeClient, Wait } from 'testcontainers';
import { lastWords, productIn, READY, type RedisServer, RedisStartError, toServer } from './server.js';

const PORT = 6379;

// Removes the container when this process dies first. testcontainers' own reaper is often switched off.
const GUARD = `process.stdin.resume().on('close', async () => {
  const engine = await require(process.argv[1]).getContainerRuntimeClient();
  await engine.container.getById(process.argv[2]).remove({ force: true, v: true });
});`;

class RedisContainer extends GenericContainer {
  /** The server has no password, and a published port is otherwise open to the whole network. */
  onLoopback(): this {
    this.hostConfig.PortBindings = { [`${PORT}/tcp`]: [{ HostIp: '127.0.0.1', HostPort: '0' }] };
    return this;
  }
}

/** Undefined where no container engine answers. */
export async function startContainer(image: string, args: string[]): Promise<RedisServer | undefined> {
  const engine = await getContainerRuntimeClient().catch(() => undefined);
  if (!engine) return undefined;

  const name = `redislint-${randomUUID()}`;
  const guard = spawn(process.execPath, ['-e', GUARD, createRequire(import.meta.url).resolve('testcontainers'), name], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  for (const handle of [guard, guard.stdin as Socket]) handle.unref();
  const stop = async (): Promise<void> => {
    try {
      await engine.container.getById(name).remove({ force: true, v: true });
    } catch (error) {
      if ((error as { statusCode?: number }).statusCode !== 404) throw error;
    }
    guard.kill();
  };

  const readLog = async (): Promise<string> => {
    const frames = await engine.container.getById(name).logs({ stdout: true, stderr: true });
    // eslint-disable-next-line no-control-regex -- the engine puts a binary header before each line
    return frames.toString('latin1').replace(/[\x01\x02]\0{3}[^]{4}/g, '');
  };

  // A container that ends at once is never followed, and one that ends later is removed with its log.
  let followed = '';
  try {
    const container = new RedisContainer(image)
      .withName(name)
      .withExposedPorts(PORT)
      .withCommand(['redis-server', '--save', '', '--protected-mode', 'no', ...args])
      .withLogConsumer((stream) => stream.on('data', (text: string) => (followed = followed.slice(-1000) + text)))
      .withWaitStrategy(Wait.forLogMessage(READY));
    const isLocal = ['localhost', '127.0.0.1'].includes(engine.info.containerRuntime.host);
    const started = await (isLocal ? container.onLoopback() : container).start();
    return toServer({
      host: isLocal ? '127.0.0.1' : started.getHost(),
      port: started.getMappedPort(PORT),
      kind: 'container',
      description: `${productIn(await readLog())}, in a container from the image ${image}`,
      stop,
    });
  } catch (error) {
    const log = await readLog().catch(() => followed);
    await stop();
    throw new RedisStartError(`The image ${image} did not start: ${lastWords(log || (error as Error).message)}`);
  }
}
