import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { startGuarded } from './guard.js';
import { productIn, type RedisServer, RedisStartError, toServer } from './server.js';

const PORT = 6379;

// In JavaScript, because Windows has engines and no shell.
const GUARD = `const { spawn, spawnSync } = require('node:child_process');
const [engine, name, ...args] = process.argv.slice(1);
const run = spawn(engine, ['run', '--rm', '--name', name, ...args], { stdio: ['ignore', 1, 1], windowsHide: true });
process.stdin.resume().on('close', () => run.kill('SIGKILL'));
run.on('exit', () => process.exit(spawnSync(engine, ['rm', '--force', '--volumes', name]).status));`;

/** An engine's answer, or undefined if it is not installed, not running or refuses. */
function ask(engine: string, ...args: string[]): Promise<string | undefined> {
  return new Promise((resolve) => {
    execFile(engine, args, { timeout: 20_000 }, (error, stdout) => resolve(error ? undefined : stdout.trim()));
  });
}

/** The engine's machine, if that is not this one. */
async function remoteHostOf(engine: string): Promise<string | undefined> {
  const address =
    engine === 'docker'
      ? process.env.DOCKER_HOST || (await ask(engine, 'context', 'inspect', '--format', '{{.Endpoints.docker.Host}}'))
      : process.env.CONTAINER_HOST;
  const host = /^(tcp|ssh|https?):/.test(address ?? '') ? URL.parse(address ?? '')?.hostname : undefined;
  return ['localhost', '127.0.0.1', '[::1]'].includes(host ?? '') ? undefined : host;
}

async function addressOf(engine: string, name: string, remote?: string): Promise<{ host: string; port: number }> {
  // From inside another container, the loopback of the engine's machine is out of reach.
  const format = '{{range .NetworkSettings.Networks}}{{.IPAddress}}{{end}}';
  const sibling = !remote && fs.existsSync('/.dockerenv') && (await ask(engine, 'inspect', '--format', format, name));
  if (sibling) return { host: sibling, port: PORT };
  const port = /:(\d+)$/m.exec((await ask(engine, 'port', name, `${PORT}/tcp`)) ?? '')?.[1];
  if (!port) throw new RedisStartError(`${engine} published no port for the server`);
  return { host: remote ?? '127.0.0.1', port: Number(port) };
}

async function startWith(engine: string, image: string, args: string[]): Promise<RedisServer> {
  const [name, remote] = [`redislint-${randomUUID()}`, await remoteHostOf(engine)];
  // The server has no password, and a published port is otherwise open to the whole network.
  const publish = `--publish=${remote ? '' : '127.0.0.1::'}${PORT}`;
  const command = [publish, '--', image, 'redis-server', '--save', '', '--protected-mode', 'no', ...args];
  const { log, stop } = await startGuarded(`The image ${image}`, process.execPath, [
    '-e',
    GUARD,
    engine,
    name,
    ...command,
  ]);
  try {
    const description = `${productIn(log)}, in a container from the image ${image}`;
    return toServer({ ...(await addressOf(engine, name, remote)), kind: 'container', description, stop });
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Undefined where no container engine answers. */
export async function startContainer(image: string, args: string[]): Promise<RedisServer | undefined> {
  for (const engine of ['docker', 'podman']) {
    if ((await ask(engine, 'version')) === undefined) continue;
    // Podman does not take a short name for that of an official image.
    return startWith(engine, engine === 'podman' ? image.replace(/^redis:\d/, 'docker.io/library/$&') : image, args);
  }
  return undefined;
}
