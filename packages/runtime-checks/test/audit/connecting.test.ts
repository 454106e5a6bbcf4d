import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { audit } from '../../src/index.js';
import { startLocalRedis } from '../../src/server/local.js';
import { startCluster, Wire } from '../support/index.js';
import { failureOf, files, gapsIn, namesIn, PASSWORD, serverWith, SOUND } from './support.js';

async function listener(onConnection) {
  const server = net.createServer((socket) => onConnection(socket.on('error', () => undefined)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

describe('one clear line, with no password in it', () => {
  test('a wrong, a missing and a needless password', async () => {
    const { as, bareUrl, port } = await serverWith(SOUND);
    const wrong = `cannot audit 127.0.0.1:${port}: the user name or password is wrong, or the user is switched off`;
    for (const login of [':hunter2', 'app:hunter2', 'hunter2']) expect(await failureOf(as(login))).toBe(wrong);
    expect(await failureOf(bareUrl)).toMatch(/it needs a password/);
    expect(namesIn(await audit(bareUrl, { role: 'queue', password: PASSWORD }))).toEqual([]);
    expect(namesIn(await audit((await serverWith([])).as(':needless')))).toContain('no-password:openServer');
  });

  test('a server that repeats what it was sent', async () => {
    const { as } = await serverWith(['rename-command AUTH ""']);
    expect(await failureOf(as(':hunter2'))).toMatch(
      /^cannot audit [\d.:]+ the user name or password is wrong[a-z, ]*$/,
    );
  });

  test('a server that has stopped', async () => {
    const { url, stop, port } = await serverWith(SOUND);
    await stop();
    expect(await failureOf(url)).toBe(`cannot audit 127.0.0.1:${port}: the connection was refused`);
  });

  test('a port that never answers', async () => {
    expect(await failureOf(`redis://:hunter2@${await listener(() => undefined)}`)).toMatch(/: no answer in 4 s/);
  });

  test('a port that is not Redis', async () => {
    const address = await listener((socket) =>
      socket.once('data', () => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n')),
    );
    expect(await failureOf(`redis://:hunter2@${address}`)).toBe(
      `cannot audit ${address}: it does not answer as Redis does`,
    );
  });

  test('a connection that is lost half way', async () => {
    const server = await serverWith([]);
    await server.redis.set('page:1', 'x');
    const wire = await Wire.to(server);
    onTestFinished(() => wire.close());
    void wire.before('pttl', () => void wire.cut());
    expect(await failureOf(wire.url)).toMatch(/it closed the connection/);
  });

  test.each([
    ['redis://', /not of the form/],
    ['redis:///0', /not of the form/],
    ['redis://:hunter2@', /not of the form/],
    ['redis://:hun/ter2@127.0.0.1:PORT', /not of the form/],
    ['redis://127.0.0.1:PORT#hunter2@127.0.0.1', /not of the form/],
    ['redis://:hunter2%@127.0.0.1:PORT', /not of the form/],
    ['http://:hunter2@127.0.0.1:PORT', /must start with redis:/],
    ['app:hunter2@127.0.0.1:PORT', /must start with redis:/],
    ['127.0.0.1:PORT,password=hunter2', /no such file/],
    ['127.0.0.1:PORT -a hunter2', /no such file/],
    ['host=127.0.0.1:PORT;pwd=hunter2.conf', /no such file/],
    ['hunter2', /no such file/],
    [`127.0.0.1:PORT,password=${'hunter2'.repeat(50)}`, /no such file/],
    ['redis://127.0.0.1:PORT,password=hunter2', /not of the form/],
    ['redis://127.0.0.1,password=hunter2', /not of the form/],
    ['', /there is no default/],
  ])('%j connects to nothing', async (url, cause) => {
    let connections = 0;
    const address = await listener((socket) => socket.destroy(void connections++));
    const message = await failureOf(url.replace('127.0.0.1:PORT', address));
    expect(message).toMatch(cause);
    expect(message).not.toContain('ter2');
    expect(connections).toBe(0);
  });
});

test('TLS checks the server, and shows a client certificate', async () => {
  const folder = path.dirname(files({ 'empty.pem': '' }));
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => path.join(folder, name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test';
  execFileSync(
    'openssl',
    [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', key, '-out', cert],
    { stdio: 'pipe' },
  );
  const certificates = ['--tls-cert-file', cert, '--tls-key-file', key, '--tls-ca-cert-file', cert];
  const server = await startLocalRedis((port) => ['--port', '0', '--tls-port', String(port), ...certificates]);
  onTestFinished(server.stop);
  const url = server.url.replace('redis:', 'rediss:');

  expect(namesIn(await audit(url, { cacert: cert, cert, key }))).toContain('no-maxmemory:unlimited!');
  expect(await failureOf(url, { cert, key })).toMatch(/not trusted; give its authority with --cacert$/);
  expect(await failureOf(url, { cacert: cert })).toMatch(/client certificate/);
  expect(await failureOf(url.replace('127.0.0.1', 'localhost'), { cacert: cert, cert, key })).toMatch(
    /for another host name$/,
  );
  expect(await failureOf(server.url)).toMatch(/try rediss:\/\/$/);
  expect(await failureOf(server.url, { cacert: cert })).toMatch(/need a rediss:\/\/ URL$/);
  expect(await failureOf(url, { cacert: path.join(folder, 'empty.pem') })).toMatch(/is not a PEM file$/);
  expect(await failureOf(url, { cacert: cert, cert })).toMatch(/^--cert and --key/);
});

test('on a Cluster, the other nodes are named, and visited only on request', async () => {
  const cluster = await startCluster(['--maxmemory', '64mb', '--maxmemory-policy', 'allkeys-lru']);
  onTestFinished(cluster.stop);
  const [first, second, third] = cluster.connections;
  await Promise.all([first.set('page:{b}:1', 'x'), second.set('page:{c}:1', 'x'), third.set('page:{a}:1', 'x')]);
  await third.config('SET', 'maxmemory', 0);
  const visits = async () => /total_connections_received:\d+/.exec(await third.info())[0];
  const before = await visits();
  const last = `127.0.0.1:${cluster.nodes[2].port}`;

  const one = await audit(cluster.url, { role: 'cache' });
  expect([one.servers.length, one.sample.keys, await visits()]).toEqual([1, 1, before]);
  expect(gapsIn(one)['other-nodes']).toMatch(new RegExp(`--all-nodes.*${last}`));

  const all = await audit(cluster.url, { role: 'cache', allNodes: true });
  expect([all.servers.length, all.sample.keys, all.notChecked]).toEqual([3, 3, []]);
  expect(all.findings.filter(({ rule }) => rule === 'audit/no-maxmemory').map(({ file }) => file)).toEqual([last]);

  await cluster.nodes[2].stop();
  const most = await audit(cluster.url, { role: 'cache', allNodes: true });
  expect(most.servers).toHaveLength(2);
  expect(gapsIn(most)['other-nodes']).toBe(`cannot audit ${last}: the connection was refused`);
});
