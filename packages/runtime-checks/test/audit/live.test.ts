import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import { describe, expect, onTestFinished, test } from 'vitest';
import { audit } from '../../src/index.js';
import { connectTo, Wire } from '../support/index.js';
import { gapsIn, namesIn, PASSWORD, serverWith, SOUND } from './support.js';

const CACHE = [...SOUND, 'maxmemory-policy allkeys-lru'];
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const found = async (url, role, options = {}) => namesIn(await audit(url, { role, ...options }));

describe('activity', () => {
  test('a low hit rate, which earlier audits do not raise', async () => {
    const { url, redis } = await serverWith(CACHE);
    await times(100, (n) => redis.set(`page:${n}`, 'x', 'EX', 600));
    await times(110, (n) => redis.get(`page:${n}`));
    expect(await found(url, 'cache')).toEqual([]);
    await times(90, (n) => redis.get(`missing:${n}`));
    const report = await audit(url, { role: 'cache' });
    expect(namesIn(report)).toEqual(['hit-rate:low']);
    expect(report.servers[0].hitRate).toBe(0.5);
    expect(await found(url, 'session')).not.toContain('hit-rate:low');
  });

  test('evictions, where data must last', async () => {
    const { url, redis } = await serverWith([
      ...SOUND,
      'maxmemory 3mb',
      'maxmemory-policy volatile-lru',
      'appendonly no',
      'save 3600 1',
    ]);
    expect(await found(url, 'session')).toEqual([]);
    for (let n = 0; n < 400; n++) await redis.set(`session:${n}`, 'x'.repeat(10_000), 'EX', 600);
    expect(await found(url, 'session')).toEqual(['evictions:evicted!']);
    expect(await found(url, 'cache')).toEqual([]);
  });

  test('a volatile policy with nothing to evict', async () => {
    const { url, redis } = await serverWith([...SOUND, 'maxmemory-policy volatile-lru']);
    await redis.set('page:1', 'x');
    expect(await found(url, 'cache', { sample: 0 })).toEqual(['eviction-policy:nothingToEvict!']);
    await redis.expire('page:1', 600);
    expect(await found(url, 'cache')).toEqual([]);
  });

  test('connections near the limit, and turned away', async () => {
    const server = await serverWith([...SOUND, 'maxclients 10']);
    const connect = () => connectTo({ ...server, password: PASSWORD });
    await times(5, connect);
    expect(await found(server.url, 'queue')).toEqual([]);
    await times(2, connect);
    expect(await found(server.url, 'queue')).toEqual(['connections:nearLimit']);
    await server.redis.config('SET', 'maxclients', 1);
    await expect(audit(server.url)).rejects.toThrow('it has reached maxclients');
    await server.redis.config('SET', 'maxclients', 100);
    expect(await found(server.url, 'queue')).toEqual(['connections:rejected!']);
  });

  test('a client that protected mode refused is not blamed on maxclients', async () => {
    const { bareUrl, port } = await serverWith(['protected-mode yes']);
    // To the server, any other address of this machine is another machine.
    const own = Object.values(os.networkInterfaces()).flat();
    const localAddress = own.find(({ family, internal }) => family === 'IPv4' && !internal)?.address ?? '127.0.0.2';
    expect(String(await once(net.connect({ port, host: '127.0.0.1', localAddress }), 'data'))).toMatch(/^-DENIED/);
    expect((await found(bareUrl, 'queue')).filter((name) => name.startsWith('connections'))).toEqual([
      'connections:refused',
    ]);
  });

  test('a connection for each request', async () => {
    const { url, host, port } = await serverWith(SOUND);
    for (let batch = 0; batch < 11; batch++) {
      await times(100, () => once(net.connect(port, host).end(`AUTH ${PASSWORD}\r\nPING\r\n`).resume(), 'close'));
    }
    expect(await found(url, 'queue')).toEqual(['no-connection-per-request:churn']);
  });

  test('slow commands, without their arguments', async () => {
    const { url, redis, as } = await serverWith([...SOUND, 'enable-debug-command local', 'user admin on >x ~* +@all']);
    await redis.auth('admin', 'x');
    await redis
      .multi()
      .config('SET', 'slowlog-log-slower-than', '0')
      .config('SET', 'slowlog-log-slower-than', '60000000')
      .exec();
    expect(await found(url, 'queue')).toEqual([]);
    await redis
      .multi()
      .config('SET', 'slowlog-log-slower-than', '0')
      .keys('private:*')
      .call('DEBUG', 'SLEEP', '0.02')
      .config('SET', 'slowlog-log-slower-than', '60000000')
      .exec();
    const report = await audit(as('admin:x'), { role: 'queue', user: 'default' });
    expect(report.findings).toContainEqual(expect.objectContaining({ rule: 'no-keys', severity: 'error' }));
    expect(report.findings).toContainEqual(
      expect.objectContaining({ rule: 'audit/slow-commands', facts: { command: 'debug' } }),
    );
    expect(JSON.stringify(report)).not.toContain('private');
  });
});

describe('the sample', () => {
  test('gives patterns, and never a key or a value', async () => {
    const { url, redis } = await serverWith(CACHE);
    await times(30, (n) => redis.set(`page:${n}`, 'secret', 'EX', 600));
    expect(await found(url, 'cache')).toEqual([]);
    await times(20, (n) => redis.hset(`profile:ada${n}@example.org`, 'name', 'secret'));
    await redis.set('page:31', 'secret');
    await redis.set('report:2024', 'secret'.repeat(200_000), 'EX', 600);
    await redis.set(Buffer.from([0xff, 0xfe]), 'secret', 'EX', 600);
    await redis.set('report:john.smith:1', 'secret', 'EX', 600);
    await redis.set('maria:cart', 'secret', 'EX', 600);
    const report = await audit(url, { role: 'cache', writtenKeys: ['report:*'] });
    expect(report.findings.map(({ rule, facts }) => `${rule} ${facts.key}`).sort()).toEqual([
      'audit/large-keys report:*',
      'require-ttl page:*',
      'require-ttl profile:*',
    ]);
    expect(report.sample.keys).toBe(55);
    expect(report.sample.largest[0]).toMatchObject({ pattern: 'report:*', type: 'string' });
    expect(report.sample.patterns[0].bytes).toBeGreaterThan(1_200_000);
    expect(report.sample.patterns).toContainEqual(
      expect.objectContaining({ pattern: 'page:*', keys: 31, withoutTtl: 1 }),
    );
    expect(JSON.stringify(report)).not.toMatch(/secret|john|maria|ada\d|2024\b/);
  });

  test('follows the configuration, and leaves the keys of a queue alone', async () => {
    const { url, redis } = await serverWith(SOUND);
    await redis.multi().set('settings:1', 'x').set('result:1', 'x').hset('bull:mail:1', 'data', 'x').exec();
    const patterns = async (role, keys) =>
      (await audit(url, { role, config: { keys }, writtenKeys: ['result:*'] })).findings.map(({ facts }) => facts.key);
    expect(await patterns('mixed', { 'settings:*': { ttl: 'never' } })).toEqual(['result:*']);
    expect(await patterns('queue', {})).toEqual([]);
    expect(await patterns('queue', { 'result:*': { ttl: '1h' } })).toEqual(['result:*']);
  });

  test('finds a queue in another database of a cache', async () => {
    const { url, redis } = await serverWith(CACHE);
    await times(50, (n) => redis.set(`page:${n}`, 'x', 'EX', 600));
    await redis.multi().select(3).rpush('bull:mail:wait', '1').exec();
    const report = await audit(`${url}/0`, { role: 'cache', sample: 10 });
    expect(namesIn(report)).toEqual(['queue-with-cache:sharedEviction!']);
    expect(report.sample.keys).toBe(10);
  });

  test('takes a list for a queue by its name, unless it is cached', async () => {
    const { url, redis } = await serverWith(CACHE);
    await redis.multi().rpush('jobs:newest', '1').expire('jobs:newest', 600).rpush('cache:jobs:1', '1').exec();
    expect(await found(url, 'cache')).toEqual(['require-ttl:neverExpires']);
    await redis.rpush('queue:mail', '1');
    expect(await found(url, 'cache')).toContain('queue-with-cache:sharedEviction!');
  });

  test('says so where it cannot look', async () => {
    const { as, redis } = await serverWith([
      ...SOUND,
      'user blind on >x ~* +@all -scan',
      'user vague on >x ~* +@all -memory',
    ]);
    await redis.set('page:1', 'x');
    expect(gapsIn(await audit(as('blind:x'), { role: 'mixed' }))).toEqual({
      'keys-without-ttl': 'the server refuses SCAN',
      'large-keys': 'the server refuses SCAN',
    });
    expect(gapsIn(await audit(as('vague:x'), { role: 'mixed' }))).toEqual({
      'large-keys': 'the server refuses MEMORY USAGE',
    });
  });
});

test('an audit only reads, within its bound, on one connection', async () => {
  const server = await serverWith(CACHE);
  const { redis } = server;
  await redis.mset(Array.from({ length: 20_000 }, (_, n) => [`page:${n}`, 'x']).flat());
  await redis.multi().select(1).set('other:1', 'x').exec();
  const changes = async () => /rdb_changes_since_last_save:\d+/.exec(await redis.info())[0];
  const before = await changes();
  const wire = await Wire.to(server);
  onTestFinished(() => wire.close());

  const report = await audit(wire.url.replace('//', `//:${PASSWORD}@`), { role: 'cache', sample: 500 });

  const hasSubcommands = ['acl', 'cluster', 'command', 'config', 'memory', 'slowlog'];
  const sent = wire.commands.map(({ name, args }) =>
    hasSubcommands.includes(name) ? `${name} ${args[0].toLowerCase()}` : name,
  );
  expect([...new Set(sent)].sort().join(', ')).toBe(
    'acl list, command info, config get, info, memory usage, pttl, scan, select, slowlog get, type',
  );
  expect([wire.connections, wire.count('pttl'), report.sample.keys]).toEqual([1, 500, 500]);
  expect(wire.count('scan')).toBeLessThan(6);
  expect(await changes()).toBe(before);
});

test("the manual's user can make every check, and read no value", async () => {
  const manual = fs.readFileSync(new URL('../../../../docs/audit.md', import.meta.url), 'utf8');
  const { as, redis } = await serverWith([...CACHE, /^user auditor .*/m.exec(manual)[0]]);
  await redis.multi().select(1).set('page:1', 'x', 'EX', 600).exec();
  const report = await audit(as('auditor:choose-a-password'), { role: 'cache', user: 'default' });
  expect([report.findings, report.notChecked, report.sample.keys]).toEqual([[], [], 1]);
  expect(await redis.call('ACL', 'DRYRUN', 'auditor', 'get', 'page:1')).toMatch(/no permissions/);
});

test('before Redis 7.0, protected mode does not close a server that has a bind', async () => {
  const { bareUrl, host, port } = await serverWith(['protected-mode yes', 'bind 0.0.0.0']);
  const older = net.createServer((client) => {
    const server = net.connect(port, host).setEncoding('latin1');
    const asOlder = (reply) => reply.replace(/redis_version:\d/, 'redis_version:6');
    client.on('error', () => server.destroy()).pipe(server);
    server.on('data', (reply) => client.write(asOlder(reply), 'latin1'));
  });
  await once(older.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void older.close());
  expect(await found(bareUrl, 'queue')).toContain('no-password:openServer');
  expect(await found(`redis://127.0.0.1:${older.address().port}`, 'queue')).toContain('no-password:openServer!');
});
