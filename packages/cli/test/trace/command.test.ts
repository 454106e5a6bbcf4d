import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { parseTrace, serializeTrace } from '@redislint/runtime-checks';
import { expect, test } from 'vitest';
import { CHECKOUT, CLI, ENV } from '../project.js';
import { program, sharedRedis, spelled } from './support.js';

const redis = sharedRedis();

function trace(body, options = [], files = {}) {
  const made = program({ 'app.mjs': spelled('ioredis', body), ...files });
  const run = (more = options) =>
    made.run(['trace', ...more, '--', 'node', 'app.mjs'], { env: { REDIS_URL: redis.url } });
  return { ...made, ...run(), again: run };
}

test("the command's input, output, arguments and failure pass through", () => {
  const made = program({
    'app.mjs': spelled(
      'ioredis',
      `await redis.keys('*');
      console.log((await import('node:fs')).readFileSync(0, 'utf8'), process.argv.slice(2).join('|'));
      console.error('a warning');
      process.exit(7);`,
    ),
  });
  const { status, stdout, stderr } = made.run(['trace', 'node', 'app.mjs', '--save', 'a $b'], {
    input: 'typed',
    env: { REDIS_URL: redis.url },
  });
  expect(stdout).toMatch(/^typed --save\|a \$b\n\nCritical {2}app\.mjs:5:13 {2}redis\/no-keys\n/);
  expect(stderr).toBe('a warning\nredislint: the command failed with status 7\n');
  expect(status).toBe(7);
});

test.each(['ioredis', 'redis'])('a rejection that the program ignores still crashes it (%s)', (library) => {
  const send = library === 'redis' ? `sendCommand(['INCR'])` : `call('INCR')`;
  const made = program({ 'app.mjs': spelled(library, `void redis.${send}; await sleep(20_000);`) });
  const { status, stderr } = made.trace(redis.url, ['node', 'app.mjs']);
  expect(stderr).toContain('wrong number of arguments');
  expect(status).toBe(1);
});

test('a run that recorded nothing is not clean, and saves nothing', () => {
  const made = program({});
  const { status, stdout, stderr } = made.run(['trace', '--save', 'before.json', '--', 'node', '-e', '0']);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain('nothing was recorded');
  expect(fs.existsSync(made.at('before.json'))).toBe(false);
});

test('nor is one whose commands no server answered', () => {
  const { status, stderr } = trace(`redis.disconnect(); await redis.get('a:1').catch(() => {});`);
  expect(stderr).toContain('no Redis server answered');
  expect(status).toBe(2);
});

test('what was sent just before the process was killed, or exited, is kept', () => {
  const killed = trace(`await redis.keys('*'); process.kill(process.pid, 'SIGKILL');`);
  expect(killed.stdout).toContain('redis/no-keys');
  expect(killed.stderr).toContain('ended by SIGKILL');
  expect(trace(`await redis.ping(); void redis.flushall();`).stdout).toContain('redis/no-flush');
});

test('a busy process that is killed once it is idle has lost no command', () => {
  const { stdout } = trace(`await Promise.all(Array.from({ length: 1000 }, (_, id) => redis.get('item:' + id)));
    setImmediate(() => process.kill(process.pid, 'SIGKILL'));
    await sleep(20_000);`);
  expect(stdout).toContain('1,000 commands in 1 round trip');
});

test('a trace that lost events is not clean, and the command runs on', () => {
  const { status, stdout, stderr } = trace(`await redis.get('a:1');
    (await import('node:fs')).rmSync(process.env.REDISLINT_TRACE, { recursive: true });
    console.log(await redis.ping());`);
  expect(stdout).toBe('PONG\n');
  expect(stderr).toContain('the trace is incomplete');
  expect(status).toBe(2);
});

test.each([
  ['SIGINT', 'the whole group, as from a terminal'],
  ['SIGTERM', 'redislint alone'],
])('%s to %s ends the command, reports, and leaves no Redis and no files', async (signal) => {
  const body = `await redis.keys('*'); console.log('ready', process.env.REDIS_URL); await sleep(100_000);`;
  const made = program({ 'app.mjs': spelled('ioredis', body), 'tmp/.keep': '' });
  const child = spawn(process.execPath, [CLI, 'trace', '--redis', '--', 'node', 'app.mjs'], {
    cwd: made.root,
    env: { ...ENV, TMPDIR: made.at('tmp') },
    detached: true,
  });
  let stdout = '';
  child.stdout.on('data', (text) => (stdout += text));
  await once(child.stdout, 'data');
  process.kill(signal === 'SIGINT' ? -child.pid : child.pid, signal);
  expect(await once(child, 'close')).toEqual([null, signal]);
  expect(stdout).toContain('redis/no-keys');
  expect(fs.readdirSync(made.at('tmp'))).toEqual(['.keep']);
  const { hostname, port } = new URL(/ready (\S+)/.exec(stdout)[1]);
  await expect(once(net.connect(Number(port), hostname), 'connect')).rejects.toThrow('ECONNREFUSED');
});

test('no key, value or credential is shown, saved or spooled', async () => {
  await redis.client.acl('SETUSER', 'shop', 'on', '>hunter2', '~*', '+@all');
  const { stdout, stderr, read } = trace(
    `const own = connect({ username: 'shop', password: 'hunter2' });
    await own.set('reset:ann@example.com', 'top secret');
    await own.set('session:Zk9x7Qw2', 'top secret');
    await own.lpush('session:Zk9x7Qw2', 'top secret').catch(() => {});
    await own.keys('*ann@example.com');
    await own.call('top secret', 'top secret').catch(() => {});
    await own.eval('return redis.error_reply("top secret")', 0).catch(() => {});
    await own.config('SET', 'masterauth', 'hunter2');
    (await import('node:fs')).cpSync(process.env.REDISLINT_TRACE, 'spool', { recursive: true });
    (await import('node:child_process')).execSync('cat spool/[0-9]* > spooled');`,
    ['--save', 'saved.json'],
  );
  for (const text of [stdout, read('saved.json'), read('spooled')]) {
    expect(text).toContain('reset:*');
    expect(text + stderr).not.toMatch(/hunter2|secret|ann@|Zk9x/);
  }
});

test('a pattern keeps only the segments that the source shows to be fixed, in whichever file', () => {
  const made = program({
    'keys.mjs': `const CARTS = 'cart';
      import Redis from 'ioredis';
      const redis = new Redis(process.env.REDIS_URL);
      export const add = (user, id) => redis.setex(\`\${CARTS}:\${user}:\${id}\`, 60, 'x');
      export const pageKey = (tenant, id) => \`\${tenant}:page:\${id}\`;`,
    'app.mjs': spelled(
      'ioredis',
      `const { add, pageKey } = await import('./keys.mjs');
      for (const name of process.argv.slice(2)) await Promise.all([add(name, 7), redis.get(pageKey(name, 7)), redis.get(name)]);`,
    ),
  });
  const { patterns } = made.trace(redis.url, ['node', 'app.mjs', 'john.smith', 'maria'], ['--save', 'saved.json']);
  expect(patterns.map(({ pattern }) => pattern).sort()).toEqual(['*', '*:page:*', 'cart:*']);
  expect(made.read('saved.json')).not.toMatch(/john|maria/);
});

test('the configuration and comments set levels and silence lines', () => {
  const { status, stdout } = trace(
    `await (await import('./legacy/old.mjs')).default(redis);
    await redis.keys('*');
    await redis.set('a:1', 'x');
    // redislint-ignore no-keys -- there are three keys
    await redis.keys('*');
    await redis.keys('*'); // eslint-disable-line redis/no-keys
    // redislint-ignore trace/wrong-type -- probing
    await redis.llen('a:1').catch(() => {});`,
    [],
    {
      'legacy/old.mjs': 'export default (redis) => redis.flushall();',
      'redislint.config.json': { ignore: ['legacy'], rules: { 'no-keys': 'warn', 'require-ttl': 'off' } },
    },
  );
  expect(stdout).toContain('Moderate  app.mjs:6:17  redis/no-keys');
  expect(stdout).toContain('1 finding: 0 Critical, 1 Moderate.');
  expect(status).toBe(0);
});

test('--compare shows hazards, traffic and written keys that changed', async () => {
  const made = trace(
    `await redis.keys('*');
    for (const id of ids) await redis.get('item:' + id);
    await redis.set('page:1', 'x');
    await redis.set('stays:1', 'x');
    await redis.set('cart:1', 'x', 'EX', 600);
    await redis.set('old:1', 'x', 'EX', 60);
    await redis.set('jitter:1', 'x', 'EX', 100);
    await redis.incr('rate:1');
    await redis.expire('rate:1', 60);`,
    ['--save', 'before.json'],
  );
  await redis.client.flushall();
  made.write({
    'app.mjs': spelled(
      'ioredis',
      `await redis.flushdb();
      await redis.mget(ids.map((id) => 'item:' + id));
      await redis.set('stays:1', 'x');
      await redis.set('page:1', 'x', 'EX', 300);
      await redis.multi().hset('cart:1', 'a', 'x').expire('cart:1', 600).exec();
      await redis.set('new:1', 'x', 'EX', 60);
      await redis.set('jitter:1', 'x', 'EX', 104);
      await redis.eval("local n = redis.call('INCR', KEYS[1]) redis.call('EXPIRE', KEYS[1], ARGV[1]) return n", 1, 'rate:1', 60);`,
    ),
    'before.json': `\uFEFF${made.read('before.json').replaceAll('\n', '\r\n')}`,
  });
  made.again(['--compare', 'before.json', '--format', 'json', '--output', 'report.json']);
  const { gone, added, totals, traffic, keys } = JSON.parse(made.read('report.json')).comparison;
  expect(gone.map(({ ruleId, key }) => [ruleId, key])).toEqual([
    ['redis/no-keys', undefined],
    ['redis/no-command-in-loop', 'item:*'],
    ['redis/require-ttl', 'page:*'],
  ]);
  expect(added.map(({ ruleId }) => ruleId)).toEqual(['redis/no-flush']);
  expect([totals.before.roundTrips, totals.after.roundTrips]).toEqual([20, 8]);
  expect(traffic[0]).toMatchObject({ pattern: 'item:*', before: { roundTrips: 12 }, after: { roundTrips: 1 } });
  expect(keys.map((each) => Object.values(each).join(' '))).toEqual([
    'cart:* type string hash',
    'old:* written yes no',
    'page:* ttl none 5m',
    'new:* written no yes',
  ]);
});

test('a trace that 0.1.0 saved opens whole, and compares with a run of the same program', async () => {
  const released = (name) => fs.readFileSync(`${CHECKOUT}/fixtures/released/0.1.0/trace/${name}`, 'utf8');
  const made = program({ 'app.mjs': released('app.mjs'), 'before.json': released('trace.json') });
  const opened = await parseTrace(released('trace.json'), made.root, 'trace.json');
  expect(JSON.parse(serializeTrace(opened, made.root))).toEqual(JSON.parse(released('trace.json')));

  made.write({ 'app.mjs': released('app.mjs').replace("await redis.keys('page:*');", '') });
  const { comparison, stdout } = made.trace(redis.url, ['node', 'app.mjs', 'maria'], ['--compare', 'before.json']);
  expect(comparison.gone).toMatchObject([{ ruleId: 'redis/no-keys', filePath: made.at('app.mjs') }]);
  expect(comparison).toMatchObject({ added: [], keys: [], traffic: [] });
  expect(comparison.totals.before.commands - comparison.totals.after.commands).toBe(1);
  // The saved patterns have this name in them.
  expect(stdout).not.toContain('maria');
});

test.each([
  [['--compare', 'missing.json'], 'cannot read missing.json: no such file or directory'],
  [['--compare', 'other.json'], 'other.json is not a saved trace: make one with --save'],
  [['--compare', 'newer.json'], 'newer.json has format version 2: reading it needs a newer redislint'],
  [['--compare', 'damaged.json'], 'damaged.json is damaged at findings: save it again'],
  [['--save', 'node_modules'], 'cannot write node_modules: it is a folder'],
  [['--output', 'app.ts'], 'cannot write app.ts: it is named like a source file'],
  [['--', 'no-such-program'], 'cannot run no-such-program: no such command'],
])('%j is refused before anything runs', (options, message) => {
  const saved = (version) => ({ format: 'redislint-trace', version });
  const made = program({ 'other.json': '[', 'newer.json': saved(2), 'damaged.json': saved(1) });
  expect(made.run(['trace', ...options, '--', 'node', '-p', '1'])).toEqual({
    status: 2,
    stdout: '',
    stderr: `redislint: ${message}\n`,
  });
});
