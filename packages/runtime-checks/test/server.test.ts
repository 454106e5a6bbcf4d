import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { startLocalRedis } from '../src/server/local.js';
import { connectTo, startRedis } from './support/index.js';

const BUILT = new URL('../../../dist/runtime-checks.js', import.meta.url);

vi.mock('node:crypto', { spy: true });
afterEach(() => {
  vi.unstubAllEnvs();
  vi.doUnmock('../src/server/container.js');
});

const withNoEngine = () => vi.doMock('../src/server/container.js', () => ({ startContainer: () => undefined }));

test('a server says what it is, takes arguments, and is gone once stopped', async () => {
  const server = await startRedis({ args: ['--maxmemory', '7mb'] });
  const redis = await connectTo(server);
  const version = /(?:redis|valkey)_version:(\S+)/.exec(await redis.info('server'))[1];
  expect(server.description).toContain(version);
  expect(await redis.config('GET', 'maxmemory')).toEqual(['maxmemory', String(7 * 2 ** 20)]);
  await Promise.all([server.stop(), server.stop()]);
  await expect(redis.ping()).rejects.toThrow('Connection is closed');
});

test('with no engine, redis-server listens on loopback, and leaves no file', async () => {
  withNoEngine();
  const server = await startRedis({ image: 'redis:chosen' });
  expect(server.description).toMatch(/-server \(no container engine, so the image redis:chosen was not used\)$/);
  const redis = await connectTo(server);
  expect(await redis.config('GET', 'bind')).toEqual(['bind', '127.0.0.1']);
  const [, folder] = await redis.config('GET', 'dir');
  await redis.save();
  await server.stop();
  expect(fs.existsSync(folder)).toBe(false);
});

test('a port that is taken is passed over', async () => {
  const taken = await startLocalRedis();
  onTestFinished(taken.stop);
  vi.mocked((await import('node:crypto')).randomInt).mockReturnValueOnce(taken.port);
  const tried = [];
  const server = await startLocalRedis((port) => (tried.push(port), []));
  await server.stop();
  expect([tried[0], tried.at(-1) === taken.port]).toEqual([taken.port, false]);
});

test('with neither an engine nor redis-server, the error says what to install', async () => {
  withNoEngine();
  vi.stubEnv('PATH', '');
  await expect(startRedis()).rejects.toThrow(
    /Install and start Docker, or install Redis \(apt-get install redis-server/,
  );
});

test("a server that does not start gives the server's reason", async () => {
  await expect(startRedis({ args: ['--no-such-option', '1'] })).rejects.toThrow(/did not start: .*Bad directive/);
});

test.each(['SIGINT', 'SIGTERM', 'SIGKILL', 'an end without stop()'])(
  'no server outlives its owner: %s',
  async (end) => {
    const script = `const { host, port } = await (await import('${BUILT}')).startRedis();
    console.log(JSON.stringify({ host, port }));
    process.stdin.resume();`;
    const owner = spawn(process.execPath, ['--input-type=module', '-e', script], {
      stdio: ['pipe', 'pipe', 'inherit'],
    });
    const address = JSON.parse(await once(owner.stdout, 'data'));
    const socket = net.connect(address).on('error', () => undefined);
    socket.write('PING\r\n');
    expect(String(await once(socket, 'data'))).toBe('+PONG\r\n');

    const closed = new Promise((resolve) => socket.on('close', resolve));
    if (end.startsWith('SIG')) owner.kill(end);
    else owner.stdin.end();
    expect(await once(owner, 'exit')).toEqual(end.startsWith('SIG') ? [null, end] : [0, null]);
    await closed;
  },
);
