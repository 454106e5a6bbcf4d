import os from 'node:os';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DANGEROUS_COMMANDS, parseUser } from '../../src/audit/acl.js';
import { audit } from '../../src/index.js';
import { failureOf, gapsIn, namesIn, PASSWORD, serverWith, SOUND } from './support.js';

const WITHOUT_USER = SOUND.filter((line) => !line.startsWith('user'));
const OPEN = [...WITHOUT_USER, 'user default on nopass ~* &* +@all -keys -flushall -flushdb'];
const LOCKED = [...WITHOUT_USER, `requirepass ${PASSWORD}`];
const sound = (...more) => [...SOUND, ...more];

describe('a running server and the file that it read give the same findings', () => {
  test.each([
    ['queue', 'a sound queue', SOUND, []],
    ['session', 'a sound session store', SOUND, []],
    ['mixed', 'a sound mixed server', SOUND, []],
    ['cache', 'a sound cache', sound('maxmemory-policy allkeys-lfu', 'appendonly no', 'save ""'), []],
    ['queue', 'no limit', sound('maxmemory 0'), ['no-maxmemory:unlimited!']],
    ['queue', 'a limit of 80%', sound('maxmemory 800mb'), []],
    ['queue', 'a limit of 81%', sound('maxmemory 810mb'), ['maxmemory-too-high:noHeadroom']],
    ['queue', 'a limit above all memory', sound('MAXMEMORY 2GB'), ['maxmemory-too-high:noHeadroom!']],
    ['queue', 'allkeys-lru', sound('maxmemory-policy allkeys-lru'), ['eviction-policy:losesData!']],
    ['session', 'allkeys-random', sound('maxmemory-policy allkeys-random'), ['eviction-policy:losesData!']],
    ['session', 'volatile-ttl', sound('maxmemory-policy volatile-ttl'), []],
    ['queue', 'volatile-lru', sound('maxmemory-policy volatile-lru'), ['eviction-policy:losesLocks']],
    ['cache', 'noeviction', SOUND, ['eviction-policy:stopsCache!']],
    ['cache', 'noeviction, no limit', sound('maxmemory 0'), ['no-maxmemory:unlimited!', 'eviction-policy:stopsCache']],
    ['mixed', 'allkeys-lru', sound('maxmemory-policy allkeys-lru'), ['queue-with-cache:sharedEviction!']],
    ['mixed', 'volatile-lru', sound('maxmemory-policy volatile-lru'), ['queue-with-cache:sharedEviction']],
    ['queue', 'nothing saved', sound('appendonly no', 'save 60 1', 'save ""'), ['no-persistence:nothingSaved!']],
    ['session', 'snapshots', sound('appendonly no', 'save ""', 'save 60 1'), []],
    ['queue', 'no password, on loopback', OPEN, ['no-password:openServer']],
    ['queue', 'a second user with no password', sound('user guest on nopass +ping'), ['no-password:openUser']],
    ['queue', 'such a user, switched off', sound('user guest off nopass +ping'), []],
    ['queue', 'a password alone', LOCKED, ['dangerous-commands:allowed']],
    ['queue', 'one command renamed', [...LOCKED, 'rename-command KEYS ""'], ['dangerous-commands:allowed']],
    ['queue', 'all renamed', [...LOCKED, ...DANGEROUS_COMMANDS.map((name) => `rename-command ${name} x${name}`)], []],
  ])('%s: %s', async (role, _, directives, expected) => {
    const { url, conf } = await serverWith(directives);
    for (const target of [url, conf]) {
      const report = await audit(target, { role, memory: '1000mb' });
      expect({ target, names: namesIn(report) }).toEqual({ target, names: expected });
      expect(JSON.stringify(report)).not.toContain(PASSWORD);
      if (target === url) expect(report.notChecked).toEqual([]);
    }
  });

  test('every interface', async () => {
    const { url, conf } = await serverWith(sound('bind 0.0.0.0'));
    for (const target of [url, conf])
      expect(namesIn(await audit(target, { role: 'queue' }))).toEqual(['all-interfaces:bound']);
  });

  test('an ACL file puts requirepass out of force', async () => {
    const directives = [...WITHOUT_USER, 'requirepass unused', 'aclfile "HERE/users.acl"'];
    const { bareUrl, conf } = await serverWith(directives, { 'users.acl': 'user app on >x +get' });
    for (const target of [bareUrl, conf]) {
      expect(namesIn(await audit(target, { role: 'queue', user: 'app' }))).toEqual(['no-password:openServer']);
    }
  });
});

test("a running server's limit is held against its own machine", async () => {
  const { url, redis } = await serverWith(SOUND);
  expect(namesIn(await audit(url, { role: 'queue' }))).toEqual([]);
  await redis.config('SET', 'maxmemory', Math.round(os.totalmem() * 0.9));
  expect(namesIn(await audit(url, { role: 'queue' }))).toEqual(['maxmemory-too-high:noHeadroom']);
});

test('with no role, the checks that need one are named', async () => {
  const { url } = await serverWith(sound('maxmemory-policy allkeys-lru', 'appendonly no'));
  const report = await audit(url);
  expect(namesIn(report)).toEqual([]);
  expect(Object.keys(gapsIn(report))).toEqual(['eviction-policy', 'queue-with-cache', 'no-persistence']);
  expect(gapsIn(report)['eviction-policy']).toContain('--role');
});

describe('ACL users', () => {
  const USERS = [...LOCKED, 'user app on >p@ss/w0rd ~* +@all -@dangerous', 'user lax on >lax ~* +@all -flushall'];

  test("an administrator audits the application's user", async () => {
    const { url, conf } = await serverWith(USERS);
    for (const target of [url, conf]) {
      expect(namesIn(await audit(target, { role: 'queue', user: 'app' }))).toEqual([]);
      const { findings } = await audit(target, { role: 'queue', user: 'lax' });
      expect(findings[0].message).toMatch(/^The user lax may run KEYS and FLUSHDB,/);
      expect(await failureOf(target, { user: 'nobody' })).toMatch(/has no user nobody$/);
    }
    expect(gapsIn(await audit(conf, { role: 'queue' }))['dangerous-commands']).toContain('--user');
  });

  test('a user who may not ask about the server still gets its keys checked, and hears what was not', async () => {
    const { as, redis } = await serverWith(USERS);
    await redis.set('page:1', 'x');
    const report = await audit(as(`app:${encodeURIComponent('p@ss/w0rd')}`), { role: 'cache' });
    expect(namesIn(report)).toEqual(['require-ttl:neverExpires']);
    expect(gapsIn(report)).toMatchObject({
      'no-maxmemory': 'the server refuses CONFIG GET',
      'dangerous-commands': 'the server refuses ACL LIST',
      'hit-rate': 'the server refuses INFO',
      'slow-commands': 'the server refuses SLOWLOG GET',
    });
  });

  test('rules are read as the server reads them', async () => {
    const { redis } = await serverWith(SOUND);
    const names = [
      '@all',
      '@read',
      '@write',
      '@dangerous',
      '@keyspace',
      '@slow',
      '@fast',
      '@admin',
      'KEYS',
      'flushall',
    ];
    const permission = fc.constantFrom(
      'allcommands',
      'nocommands',
      ...names.flatMap((name) => [`+${name}`, `-${name}`]),
    );
    const selector = fc.array(permission, { minLength: 1, maxLength: 3 }).map((rules) => `(${rules.join(' ')})`);
    const other = fc.constantFrom('on', 'off', 'nopass', '>x', 'resetpass', 'reset', 'clearselectors');
    const agrees = async (rules) => {
      await redis.call('ACL', 'SETUSER', 'u', 'reset', ...rules);
      const tries = [['keys', '*'], ['flushall'], ['flushdb']].map((words) =>
        redis.call('ACL', 'DRYRUN', 'u', ...words),
      );
      const answers = await Promise.all(tries);
      const [, flags] = await redis.call('ACL', 'GETUSER', 'u');
      const listed = (await redis.call('ACL', 'LIST')).find((line) => line.startsWith('user u '));
      for (const line of [`user u ${rules.join(' ')}`, listed]) {
        expect(parseUser(line.split(' ').slice(1))).toMatchObject({
          enabled: flags.includes('on'),
          needsPassword: !flags.includes('nopass'),
          mayRun: DANGEROUS_COMMANDS.filter((_, index) => answers[index] === 'OK'),
        });
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(fc.oneof(permission, permission, selector, other)), agrees), {
      seed: 7,
      numRuns: 200,
    });
  });
});

test('where CONFIG and ACL are gone, as on managed services, INFO stands in and the rest is named', async () => {
  const managed = [
    'rename-command CONFIG ""',
    'rename-command ACL ""',
    'maxmemory-policy allkeys-lru',
    'appendonly no',
  ];
  const locked = await audit((await serverWith([...LOCKED, ...managed])).url, { role: 'queue' });
  expect(namesIn(locked)).toEqual(['eviction-policy:losesData!']);
  expect(gapsIn(locked)).toEqual({
    'no-persistence': 'the server refuses CONFIG GET',
    'all-interfaces': 'the server refuses CONFIG GET',
    'dangerous-commands': 'the server refuses ACL LIST',
  });
  const open = await audit((await serverWith([...WITHOUT_USER, ...managed])).bareUrl, { role: 'cache' });
  expect(namesIn(open)).toEqual(['no-password:openServer!']);
});
