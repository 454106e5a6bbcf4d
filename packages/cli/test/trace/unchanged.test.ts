// The traced program must run as it does without `trace`, except that `--redis` gives it another server.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { buildSync } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startUpstash } from '../../../runtime-checks/test/support/index.js';
import { CLI, ENV } from '../project.js';
import { LIBRARIES, MODULES, program, sharedRedis } from './support.js';

const own = sharedRedis();

test('the program gets all its variables as they were', () => {
  const env = { 'app.mode': 'a', 'log-level': 'b', folder: 'c', option: 'd', argument: 'e', BASH_ENV: '/none' };
  const made = program({});
  const command = ['-p', 'JSON.stringify(process.env)'];
  const plain = JSON.parse(spawnSync('node', command, { env: { ...ENV, ...env }, encoding: 'utf8' }).stdout);
  const { PATH, ...traced } = JSON.parse(made.run(['trace', '--', 'node', ...command], { env }).stdout);
  const changed = Object.keys({ ...plain, ...traced }).filter((name) => plain[name] !== traced[name]);
  // Any shell on the way sets these for itself.
  expect(changed.filter((name) => !/^(_|PWD|OLDPWD|SHLVL)$/.test(name)).sort()).toEqual([
    'NODE_OPTIONS',
    'PATH',
    'REDISLINT_TRACE',
  ]);
  expect(PATH.endsWith(plain.PATH)).toBe(true);
});

describe('a signal reaches the program once', () => {
  // Signals are passed on in their order, so SIGUSR2 arrives after any second copy of an earlier one.
  const COUNTER = `const got = [];
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => console.log('got', got.push(signal)));
    process.on('SIGUSR2', () => setTimeout(() => process.exit(console.log('all:', got.join())), 100));
    console.log('parent', process.ppid);
    setInterval(() => {}, 1000);`;

  async function signalled(command, send) {
    const child = spawn(command[0], command.slice(1), {
      cwd: program({ 'app.cjs': COUNTER }).root,
      env: ENV,
      detached: true,
    });
    let output = '';
    child.stdout.on('data', (text) => (output += text));
    const printed = async (pattern) => {
      while (!pattern.test(output)) await once(child.stdout, 'data');
      return pattern.exec(output)[1];
    };
    const pid = Number(await printed(/parent \D*(?:\d+m)?(\d{2,})\D*\n/));
    await send({ pid, type: (text) => child.stdin.write(text), got: (count) => printed(new RegExp(`got .*${count}`)) });
    process.kill(pid, 'SIGUSR2');
    return printed(/all: (\S*)\s/);
  }

  test('whether it is sent to the process group or to redislint alone', async () => {
    const got = await signalled([process.execPath, CLI, 'trace', '--', 'node', 'app.cjs'], async ({ pid, got }) => {
      process.kill(pid, 'SIGINT');
      await got(1);
      process.kill(-pid, 'SIGTERM');
      await got(2);
    });
    expect(got).toBe('SIGINT,SIGTERM');
  });

  test('and in a terminal, from kill as from Ctrl-C', async () => {
    const command = `NO_COLOR=1 exec '${process.execPath}' '${CLI}' trace -- node app.cjs`;
    const got = await signalled(['script', '-qec', command, '/dev/null'], async ({ pid, type, got }) => {
      process.kill(pid, 'SIGINT');
      await got(1);
      type('\x03');
      await got(2);
    });
    expect(got).toBe('SIGINT,SIGINT');
  });
});

describe('under --redis', () => {
  const commandsOnOwnServer = async () => (await own.client.info('commandstats')).match(/(?<=cmdstat_)(set|flushall)/g);

  test('every client reaches the throwaway server, whatever address, TLS and credentials it names', async () => {
    await own.client.config('RESETSTAT');
    const { host, port } = own.server;
    const clients = LIBRARIES.map((library) => {
      const open = library.startsWith('io')
        ? `[...urls, { path: 'no.sock' }].map((target) => new (require('${library}').default)(target))`
        : `[...urls.map((url) => ({ url })), { socket: { path: 'no.sock' } }].map((options) => require('${library}').createClient(options).connect())`;
      return `...${open}`;
    });
    const made = program({
      'app.cjs': `const urls = ['redis://', 'redis://:hunter2@', 'redis://shop:hunter2@', 'rediss://'].map((start) => start + '${host}:${port}');
        Promise.all([${clients}].map(async (client, id) => (await client).incr('reached:1'))).then((counts) => {
          console.error(Math.max(...counts));
          process.exit();
        });`,
    });
    const script = `node app.cjs && redis-cli -h ${host} -p ${port} get reached:1 >&2 && redis-cli -u ${own.url} flushall`;
    const { stderr, unrecorded } = made.trace(own.url, ['sh', '-c', script], ['--redis']);
    expect(stderr).toMatch(/\n30\n30\nOK\n$/);
    expect(unrecorded).toEqual([]);
    expect(await own.client.dbsize()).toBe(0);
    expect(await commandsOnOwnServer()).toBeNull();
  });

  test('a project that is configured for a Cluster gets one', () => {
    const made = program({
      'redislint.config.json': { server: { cluster: true } },
      'app.cjs': `const redis = new (require('ioredis').Cluster)(['${own.url}']);
        redis.mget('a:1', 'b:1').catch((error) => console.error(error.message)).then(() => redis.quit());`,
    });
    expect(made.trace(own.url, ['node', 'app.cjs'], ['--redis']).stderr).toContain('CROSSSLOT');
  });

  test('a client that cannot be sent there is cut off before its first command', async () => {
    await own.client.config('RESETSTAT');
    const upstash = await startUpstash(own.url);
    onTestFinished(upstash.stop);
    const made = program({
      'flush.cjs': `module.exports = new (require('ioredis'))('${own.url}', { retryStrategy: null }).on('error', () => {}).flushall();`,
      'app.cjs': `const { Redis } = require('${MODULES}/@upstash/redis');
        const hosted = new Redis({ url: '${upstash.url}', token: 'token', retry: false });
        Promise.allSettled([require('./bundle.cjs'), hosted.flushall()]).then((all) => console.log(all.map(({ status }) => status).join()));`,
    });
    buildSync({ entryPoints: [made.at('flush.cjs')], outfile: made.at('bundle.cjs'), bundle: true, platform: 'node' });
    // Not `run`, which would keep this process from answering as Upstash.
    const child = spawn(process.execPath, [CLI, 'trace', '--redis', '--', 'node', 'app.cjs'], {
      cwd: made.root,
      env: ENV,
    });
    const [stdout, stderr] = await Promise.all(
      [child.stdout, child.stderr].map(async (stream) => (await stream.toArray()).join('')),
    );
    expect(stdout).toBe('rejected,rejected\n');
    expect(stderr).toContain('was kept from another server');
    expect(upstash.requests).toEqual([]);
    expect(await commandsOnOwnServer()).toBeNull();
  });
});
