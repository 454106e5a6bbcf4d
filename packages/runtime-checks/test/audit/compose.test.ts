import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { audit } from '../../src/index.js';
import { failureOf, files, gapsIn, namesIn, SOUND } from './support.js';

const FLAGS = `--maxmemory 64mb --appendonly yes --requirepass x --rename-command KEYS "" --rename-command FLUSHALL "" --rename-command FLUSHDB ""`;
const SERVICE = { image: 'redis:7-alpine', command: `redis-server ${FLAGS}`, volumes: ['data:/data'], mem_limit: '1g' };
const flags = (more) => ({ command: `redis-server ${FLAGS} ${more}` });

function auditService(changes, { others = {}, top = {}, services = {}, role = 'queue' } = {}) {
  const text = stringify({ services: { store: { ...SERVICE, ...changes }, ...services }, ...top });
  return audit(files({ 'compose.yaml': text, ...others }), { role });
}

async function expectExactly(pending, names) {
  const report = await pending;
  expect([namesIn(report), report.notChecked]).toEqual([names, []]);
}

const EVICTS = ['eviction-policy:losesData!'];
const LRU = '--maxmemory-policy allkeys-lru';

describe('the command', () => {
  test.each([
    ['as text', flags(LRU)],
    ['with no program', { command: `${FLAGS} ${LRU}` }],
    [
      'as a list',
      { entrypoint: `redis-server ${FLAGS}`, command: ['--maxmemory-policy', 'allkeys-lru', '--port', 6380] },
    ],
    ['with a whole option in one item', { entrypoint: `redis-server ${FLAGS}`, command: [LRU] }],
    [
      'in a shell',
      {
        command: [
          '/bin/sh',
          '-ec',
          `mkdir -p /data && exec redis-server ${FLAGS} \\\n ${LRU} > /log\necho --maxmemory 0`,
        ],
      },
    ],
    [
      "with the container's variable",
      { command: ['sh', '-c', `redis-server ${FLAGS} $$MORE`], environment: [`MORE=${LRU}`] },
    ],
    [
      'with a secret read by the shell',
      { command: ['sh', '-c', `redis-server ${FLAGS} --requirepass "$$(cat /run/secrets/x)" ${LRU}`] },
    ],
    ['with a default', flags('--maxmemory-policy ${NOT_SET_1:-${NOT_SET_2-allkeys-lru}}')],
    ['with a password from a variable', flags(`--requirepass \${NOT_SET:?needed} ${LRU}`)],
    ['of Valkey', { image: 'docker.io/valkey/valkey:8@sha256:0a', command: `valkey-server ${FLAGS} ${LRU}` }],
    ['in an image of your own', { image: 'registry.example:5000/store', ...flags(LRU) }],
    [
      'of Redis Stack',
      { image: 'redis/redis-stack-server', command: undefined, environment: { REDIS_ARGS: `${FLAGS} ${LRU}` } },
    ],
  ])('%s', (_, changes) => expectExactly(auditService(changes), EVICTS));

  test('a sound service', () => expectExactly(auditService({}), []));

  test('with variables from .env and env_file', () => {
    const changes = { command: ['sh', '-c', `redis-server ${FLAGS} \${OPTION} $$POLICY`], env_file: 'redis.env' };
    const others = { '.env': '\ufeffOPTION=--maxmemory-policy\r\n', 'redis.env': 'POLICY="allkeys-lru" # for now' };
    return expectExactly(auditService(changes, { others }), EVICTS);
  });
});

describe('a mounted redis.conf', () => {
  const conf = [...SOUND, 'bind 0.0.0.0', 'maxmemory-policy allkeys-lru'].join('\n');
  const command = 'redis-server /etc/redis/redis.conf';
  const others = { 'conf/redis.conf': conf };

  test.each([
    ['as a file', { volumes: ['data:/data', './conf/redis.conf:/etc/redis/redis.conf:ro'] }, {}],
    ['in a folder', { volumes: ['data:/data', { type: 'bind', source: './conf', target: '/etc/redis/' }] }, {}],
    [
      'as a config',
      { configs: [{ source: 'c', target: '/etc/redis/redis.conf' }] },
      { configs: { c: { file: 'conf/redis.conf' } } },
    ],
    [
      'as a secret',
      { command: 'redis-server /run/secrets/c', secrets: ['c'] },
      { secrets: { c: { file: 'conf/redis.conf' } } },
    ],
  ])('%s', async (_, changes, top) => {
    const { findings } = await auditService({ command, ...changes }, { others, top });
    expect(findings.map(({ file, line }) => [path.basename(file), line])).toEqual([['redis.conf', 8]]);
  });

  test('written in the Compose file', () =>
    expectExactly(
      auditService({ command: '/c.conf', configs: ['c.conf'] }, { top: { configs: { 'c.conf': { content: conf } } } }),
      EVICTS,
    ));

  test('gives way to options', () => {
    const changes = {
      command: `${command} --maxmemory-policy noeviction`,
      volumes: ['data:/data', './conf:/etc/redis'],
    };
    return expectExactly(auditService(changes, { others }), []);
  });
});

test.each([
  ['a file that is not mounted', { command: 'redis-server /etc/redis.conf' }, '/etc/redis.conf was not found'],
  ['a variable', flags('--maxmemory $NOT_SET'), 'maxmemory comes from a variable that is not set here'],
  ['options in a variable', flags('${NOT_SET}'), 'its command is put together when it starts'],
  [
    'a missing env_file',
    { image: 'bitnami/redis', command: undefined, env_file: 'x.env', volumes: ['data:/bitnami'] },
    'x.env was not found',
  ],
  ['a script', { command: '/start.sh' }, 'a script starts the server'],
  ['a Dockerfile', { command: undefined, build: '.' }, 'its image is built from a Dockerfile'],
  ['another file', { command: undefined, extends: { file: 'base.yml', service: 'kv' } }, 'it extends kv of base.yml'],
])('what %s hides is not checked, and not reported', async (_, changes, reason) => {
  const report = await auditService(changes);
  expect([namesIn(report), gapsIn(report)['no-maxmemory']]).toEqual([[], reason]);
});

test.each([
  [[6379], true],
  [['6380:6379'], true],
  [['0.0.0.0:6379:6379/tcp'], true],
  [['[::]:6379:6379'], true],
  [['${NOT_SET}:6379'], true],
  [[{ target: 6379, published: '6379' }], true],
  [['127.0.0.1:6379:6379'], false],
  [['127.0.0.1::6379'], false],
  [['[::1]:6379:6379'], false],
  [['${NOT_SET:-127.0.0.1}:6379:6379'], false],
  [[{ target: 6379, host_ip: '127.0.0.1' }], false],
  [['8001:8001'], false],
  [[], false],
])('ports: %j', (ports, isOpen) =>
  expectExactly(
    auditService({ ...flags('--bind 0.0.0.0 --requirepass ""'), ports }),
    isOpen ? ['no-password:openServer!', 'all-interfaces:published'] : ['no-password:openServer'],
  ),
);

test.each([
  ["the host's network", { network_mode: 'host' }, ['all-interfaces:published']],
  ["the host's network, on loopback", { network_mode: 'host', ...flags('--bind 127.0.0.1') }, []],
  ['a tight memory limit', { mem_limit: '70M' }, ['maxmemory-too-high:noHeadroom']],
  [
    'a limit under deploy',
    { deploy: { resources: { limits: { memory: '0.05G' } } } },
    ['maxmemory-too-high:noHeadroom!'],
  ],
  ['no volume', { volumes: undefined }, ['no-persistence:noVolume!']],
  ['a volume elsewhere', { volumes: ['data:/var/lib/redis', '/data'] }, ['no-persistence:noVolume!']],
  ['a volume at its dir', { volumes: ['./data:/var/lib'], ...flags('--dir /var/lib/redis') }, []],
  ['nothing saved', flags('--appendonly no --save'), ['no-persistence:nothingSaved!']],
  ['snapshots', flags('--appendonly no --save 60 1'), []],
])('a queue with %s', (_, changes, names) => expectExactly(auditService(changes), names));

describe('protected mode beside a bind', () => {
  const open = { ...flags('--requirepass "" --protected-mode yes --bind 0.0.0.0'), ports: ['6379:6379'] };
  test.each([
    ['redis:6.2', true],
    ['registry.example:5000/library/redis:5-alpine', true],
    ['eqalpha/keydb', true],
    ['redis:${NOT_SET}', true],
    ['redis@sha256:0a', true],
    ['redis:7.0.15', false],
    ['redis:alpine', false],
    ['redis', false],
    ['valkey/valkey:8', false],
  ])('in %s leaves the server open: %s', async (image, isOpen) => {
    const [{ severity, message }] = (await auditService({ ...open, image })).findings;
    expect([severity === 'error', message.includes('Before Redis 7.0')]).toEqual([isOpen, isOpen]);
  });
});

describe('a password from a variable that is not set', () => {
  const bitnami = (environment) => ({ image: 'bitnami/redis', command: undefined, environment });
  const inShell = (word, environment) => ({ command: ['sh', '-c', `redis-server --requirepass ${word}`], environment });
  const accessIn = async (changes) => {
    const report = await auditService({ ports: ['6379:6379'], ...changes });
    const finding = report.findings.find(({ rule }) => rule === 'audit/no-password');
    return [finding && `${finding.severity} ${finding.message}`, gapsIn(report)['no-password']];
  };

  test.each([
    ['in quotes', flags('--requirepass "${NOT_SET}"')],
    ['as an item', { command: ['--requirepass', '$NOT_SET'] }],
    ['handed on to a shell', inShell('"$$PW"', { PW: '${NOT_SET}' })],
    ['passed through', inShell('"$$NOT_SET"', ['NOT_SET'])],
    ['where Bitnami allows none', bitnami({ REDIS_PASSWORD: '${NOT_SET}', ALLOW_EMPTY_PASSWORD: 'yes' })],
  ])('%s is no password', async (_, changes) => {
    expect(await accessIn(changes)).toEqual([
      expect.stringMatching(/^error .*NOT_SET is not set.*\$\{NOT_SET:\?\}/),
      undefined,
    ]);
  });

  test.each([
    ['with no quotes, where the server does not start,', flags('--requirepass ${NOT_SET}')],
    ['that a script may set', inShell('"$$NOT_SET"')],
    ['where Bitnami demands one', bitnami({ REDIS_PASSWORD: '${NOT_SET}' })],
  ])('%s is not checked', async (_, changes) => {
    expect(await accessIn(changes)).toEqual([undefined, 'the password comes from NOT_SET, which is not set here']);
  });

  test.each([
    ['that is required', flags('--requirepass "${NOT_SET:?}"')],
    ['after other text', flags('--requirepass "x${NOT_SET}"')],
    ['that an ACL rule replaces', flags('--requirepass "${NOT_SET}" --user default on >x')],
  ])('%s is a password', async (_, changes) => expect(await accessIn(changes)).toEqual([undefined, undefined]));
});

test.each([
  ['after its command', {}, EVICTS],
  ['with no command', { command: undefined, environment: { VALKEY_EXTRA_FLAGS: `${FLAGS} ${LRU}` } }, EVICTS],
  ['not with another entrypoint', { entrypoint: 'valkey-server', command: FLAGS }, []],
  ['not through a shell', { command: ['sh', '-c', `valkey-server ${FLAGS}`] }, []],
  ["not in Redis's image", { image: 'redis:7' }, []],
])("Valkey's image adds VALKEY_EXTRA_FLAGS: %s", (_, changes, names) => {
  const command = `valkey-server ${FLAGS} --maxmemory-policy noeviction`;
  const valkey = { image: 'valkey/valkey:8', command, environment: { VALKEY_EXTRA_FLAGS: LRU } };
  return expectExactly(auditService({ ...valkey, ...changes }), names);
});

describe.each(['redis', 'valkey', 'keydb'])("Bitnami's %s", (product) => {
  const bitnami = (variables, volumes = []) => {
    const all = {
      PASSWORD: 'x',
      DISABLE_COMMANDS: 'FLUSHDB,FLUSHALL,KEYS',
      EXTRA_FLAGS: '--maxmemory 64mb',
      ...variables,
    };
    const environment = Object.entries(all).map(([name, value]) => `${product.toUpperCase()}_${name}=${value}`);
    const data = `data:/bitnami/${product}/data`;
    return { image: `bitnami/${product}`, command: undefined, environment, volumes: [data, ...volumes] };
  };

  test('has its own variables and data folder', () => expectExactly(auditService(bitnami({})), []));

  test('takes snapshots only on request', async () => {
    await expectExactly(auditService(bitnami({ AOF_ENABLED: 'no' })), ['no-persistence:nothingSaved!']);
    await expectExactly(auditService(bitnami({ AOF_ENABLED: 'no', RDB_POLICY: '900#1 60#500' })), []);
  });

  test('leaves the password to a mounted file', async () => {
    const mount = `./own.conf:/opt/bitnami/${product}/mounted-etc/${product}.conf`;
    const { findings } = await auditService(bitnami({}, [mount]), { others: { 'own.conf': 'appendonly yes' } });
    expect(findings[0].message).toContain(`does not read ${product.toUpperCase()}_PASSWORD`);
  });
});

test("only Bitnami's image reads REDIS_PASSWORD", async () => {
  const environment = {
    REDIS_PASSWORD: 'x',
    REDIS_DISABLE_COMMANDS: 'FLUSHDB,FLUSHALL,KEYS',
    REDIS_EXTRA_FLAGS: '--maxmemory 64mb',
  };
  const bitnami = {
    image: 'bitnami/redis:7.2',
    command: undefined,
    environment,
    volumes: ['data:/bitnami/redis/data'],
  };
  await expectExactly(auditService(bitnami), []);
  await expectExactly(auditService({ ...bitnami, command: `/opt/bitnami/scripts/redis/run.sh ${LRU}` }), EVICTS);
  const { findings } = await auditService({ command: undefined, environment });
  expect(findings.find(({ rule }) => rule === 'audit/no-password').message).toContain('does not read REDIS_PASSWORD');
});

test.each([
  [{ CACHE_URL: 'redis://store:6379/0', QUEUE_URL: 'redis://:x@store:6379/1' }, ['queue-with-cache:sharedEviction!']],
  [{ BULL_REDIS_HOST: 'store' }, ['queue-with-cache:sharedEviction!']],
  [{ CACHE_URL: 'redis://store:6379/0', QUEUE_URL: 'redis://store-jobs:6379/0', QUEUE_DRIVER: 'store' }, []],
])('a cache beside a service with %j', (environment, names) =>
  expectExactly(auditService(flags(LRU), { role: 'cache', services: { web: { image: 'node', environment } } }), names),
);

const CLEAN = `# Café ☕
x-base: &base
  image: redis:7
  volumes: [data:/data]
services:
  jobs:
    <<: *base
    command: >
      ${FLAGS}
      ${LRU}
  more-jobs:
    extends: jobs
    command: ${FLAGS}
    ports: !override
      - 6379:6379
  insight: { image: redis/redisinsight }
  exporter: { image: oliver006/redis_exporter }
  init: { image: redis, command: redis-cli --cluster create }
  watcher: { image: redis, command: redis-server /s.conf --sentinel }
  empty:
`;

test.each([
  ['as it is', 'docker-compose.yml', CLEAN],
  ['with CRLF and a byte-order mark', 'docker-compose.yml', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
  ['under another name', 'compose.yml.example', CLEAN],
])('each server of a file saved %s is reported at its line', async (_, name, text) => {
  const { findings, servers } = await audit(files({ [name]: text }), { role: 'queue' });
  expect(servers.map((server) => server.name)).toEqual(['jobs', 'more-jobs']);
  expect(findings.map(({ rule, line, message }) => [rule, line, message.split(':')[0]])).toEqual([
    ['audit/eviction-policy', 10, 'Service jobs'],
    ['audit/all-interfaces', 14, 'Service more-jobs'],
  ]);
});

test.each([
  ['services:\n\tstore: hunter2', ':2: not valid YAML: tab as indent'],
  ['services:\n  a:\n    command: "--requirepass hunter2', 'not valid YAML'],
  ['services:\n  a: *nowhere', 'not valid YAML'],
  [
    'services:\n  a:\n    image: redis\n    command: --requirepass "hunter2',
    ':4: a quote in the command of a is not closed',
  ],
  ['services:\n  a:\n    image: redis\n    command: --maxmemory 1.5gb', ':4: Redis would not start'],
  ['services:\n  a:\n    ports: 6379', 'services.a.ports is missing or has the wrong form'],
  ['kind: Deployment', 'is not a Compose file'],
  ['', 'is not a Compose file'],
  ['services:\n  db:\n    image: postgres', 'has no Redis service'],
])('%j gets a clear error', async (text, cause) => {
  const message = await failureOf(files({ 'compose.yaml': text }));
  expect(message).toContain(cause);
  expect(message).not.toMatch(/hunter2|\n/);
});

test('one service can be audited by itself', async () => {
  const file = files({ 'compose.yaml': CLEAN });
  expect(namesIn(await audit(file, { role: 'cache', service: 'jobs' }))).toEqual([]);
  expect(await failureOf(file, { service: 'insight' })).toMatch(/has no Redis service named insight$/);
});
