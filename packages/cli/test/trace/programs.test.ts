import fs from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startCluster } from '../../../runtime-checks/test/support/index.js';
import { CHECKOUT } from '../project.js';
import { LIBRARIES, MODULES, program, sharedRedis, spelled } from './support.js';

const redis = sharedRedis();

function check(files, command, url = redis.url) {
  const made = program(files);
  const result = made.trace(url, command);
  expect(result.found, result.stderr).toEqual(made.expected);
  return result;
}

const SENDER = `const Redis = require('ioredis');
const redis = new Redis(process.env.REDIS_URL);
redis.keys('*').then(() => redis.quit()); // expect: redis/no-keys
`;

const TYPESCRIPT = `import { Redis } from 'ioredis';

interface Options {
  pattern: string;
}

export async function list(/* é😀 */ { pattern }: Options): Promise<string[]> {
  const redis = new Redis(process.env.REDIS_URL as string);
  const keys: string[] = await redis.keys(pattern); // expect: redis/no-keys
  await redis.quit();
  return keys;
}
`;

test('child processes and workers are traced, also those given an environment of their own', () => {
  const { findings, totals } = check(
    {
      'send.cjs': SENDER,
      'main.mjs': `import { exec, execFileSync, execSync, fork, spawnSync } from 'node:child_process';
        import { promisify } from 'node:util';
        import { Worker } from 'node:worker_threads';
        const env = { REDIS_URL: process.env.REDIS_URL };
        fork('send.cjs');
        spawnSync(process.execPath, ['send.cjs'], { env });
        execSync('NODE_OPTIONS=--no-warnings node send.cjs');
        new Worker('./send.cjs');
        new Worker('./send.cjs', { env, execArgv: [] });
        new Worker('require("./send.cjs")', { eval: true, execArgv: [] });
        await promisify(exec)(process.execPath + ' send.cjs', { env });
        delete process.env.NODE_OPTIONS;
        execFileSync(process.execPath, ['send.cjs']);
        fork('send.cjs');`,
    },
    ['node', 'main.mjs'],
  );
  expect(findings[0].count).toBe(9);
  expect(totals.connections).toBe(9);
});

test('state is shared between processes', () => {
  const script = (command) =>
    `const redis = new (require('ioredis'))(process.env.REDIS_URL);\n${command}\nredis.quit();`;
  check(
    {
      'first.cjs': script(
        `redis.set('a:1', 'x'); redis.set('b:1', 'x', 'EX', 60); redis.set('lock:1', 'x', 'EX', 60, 'NX');`,
      ),
      'second.cjs': script(`redis.expire('a:1', 60);
        redis.set('b:1', 'y'); // expect: trace/ttl-wiped
        redis.del('lock:1'); // expect: redis/require-lock-owner`),
    },
    ['sh', '-c', 'node first.cjs && node second.cjs'],
  );
});

test('npm test with node --test: what the tests do themselves counts for less', () => {
  const { findings, status } = check(
    {
      'package.json': { scripts: { test: 'node --test' } },
      'cache.cjs': `exports.save = (redis, id) => redis.set('cache:' + id, 'x'); // expect: redis/require-ttl`,
      'test/cache.test.cjs': `const { test, afterEach } = require('node:test');
        const Redis = require('ioredis');
        for (let id = 0; id < 6; id++) test('saves', async () => {
          const redis = new Redis(process.env.REDIS_URL);
          for (let id = 0; id < 12; id++) await require('../cache.cjs').save(redis, id);
          await redis.keys('*'); // expect: redis/no-keys
          await redis.flushall();
          await redis.quit();
        });`,
    },
    ['npm', 'test'],
  );
  expect(findings.map(({ severity }) => severity)).toEqual([1, 1]);
  expect(status).toBe(0);
});

test.each(['forks', 'threads', 'vmThreads'])('Vitest, in its %s pool', (pool) => {
  const { findings } = check(
    {
      'src/list.ts': TYPESCRIPT,
      'list.test.ts': `import { test } from 'vitest';
        import { list } from './src/list.js';
        test('lists', () => list({ pattern: '*' }));`,
    },
    ['node', 'node_modules/vitest/vitest.mjs', 'run', `--pool=${pool}`],
  );
  expect(findings[0].column).toBe(38);
});

test.each([
  ['esm', true],
  ['cjs', 'inline'],
])('a minified %s bundle, through its source map', (format, sourcemap) => {
  const made = program({
    'my src/liste é.ts': `\uFEFF${TYPESCRIPT.replaceAll('\n', '\r\n')}`,
    'main.ts': `import { list } from './my src/liste é.js'; void list({ pattern: '*' });`,
  });
  const outfile = made.at(`out dir/main.${format === 'esm' ? 'mjs' : 'cjs'}`);
  buildSync({
    entryPoints: [made.at('main.ts')],
    outfile,
    format,
    sourcemap,
    bundle: true,
    minify: true,
    packages: 'external',
  });
  expect(made.trace(redis.url, ['node', outfile]).found).toEqual(made.expected);
});

test("npm's layout, and a dependency that sends the command", () => {
  const made = program({
    'node_modules/cache/index.js': `exports.clear = async (redis) => { await null; return await redis.keys('*'); };`,
    'main.cjs': `const redis = new (require('ioredis'))(process.env.REDIS_URL);
      (async () => {
        await require('cache').clear(redis); // expect: redis/no-keys
        redis.quit();
      })();`,
  });
  fs.rmSync(made.at('node_modules/ioredis'));
  const installed = path.dirname(fs.realpathSync(path.join(MODULES, 'ioredis')));
  fs.cpSync(installed, made.at('node_modules'), { recursive: true, dereference: true });
  const result = made.run(['trace', '--', 'node', 'main.cjs'], {
    env: { REDIS_URL: redis.url, NODE_PATH: path.join(CHECKOUT, 'node_modules') },
  });
  expect(result.stdout, result.stderr).toContain('Critical  main.cjs:3:9  redis/no-keys');
});

test.each(['compileFunction', 'Script'])('a module loader that uses vm.%s, as Jest does', (way) => {
  check(
    {
      'send.cjs': SENDER,
      'loader.cjs': `const vm = require('node:vm'), fs = require('node:fs'), { createRequire } = require('node:module');
        const context = vm.createContext({ process, Buffer, URL, console, setTimeout, clearTimeout, setImmediate });
        const modules = new Map();
        function load(filename) {
          if (!/ioredis.built|send/.test(filename)) return require(filename);
          if (modules.has(filename)) return modules.get(filename).exports;
          const module = { exports: {} }, code = fs.readFileSync(filename, 'utf8');
          modules.set(filename, module);
          const run = ${way === 'Script'} ? new vm.Script('({ run: function (module, exports, require) {' + code + '\\n} })', { filename }).runInContext(context).run
            : vm.compileFunction(code, ['module', 'exports', 'require'], { filename, parsingContext: context });
          run(module, module.exports, (name) => load(createRequire(filename).resolve(name)));
          return module.exports;
        }
        load(require.resolve('./send.cjs'));`,
    },
    ['node', 'loader.cjs'],
  );
});

test.each(['redis', 'redis5'])('a pool of %s is one client', (library) => {
  const { totals } = check(
    {
      'app.mjs': `import { createClientPool } from '${library}';
        const pool = await createClientPool({ url: process.env.REDIS_URL }, { maximum: 8 }).connect();
        const ids = Array.from({ length: 30 }, (_, id) => id);
        await Promise.all([
          ...ids.map((id) => pool.get('item:' + id)),
          pool.keys('*'), // expect: redis/no-keys
          pool.sendCommand(['SET', 'raw:1', 'x']), // expect: redis/require-ttl
          pool.execute((client) => client.set('own:1', 'x')), // expect: redis/require-ttl
        ]);
        for (const id of ids) await pool.get('item:' + id); // expect: redis/no-command-in-loop
        await pool.set('lock:1', 'x', { NX: true, EX: 10 });
        await pool.del('lock:1');
        await pool.close();`,
    },
    ['node', 'app.mjs'],
  );
  expect(totals).toMatchObject({ commands: 65, connections: 1 });
});

test("node-redis 4's isolation pool opens no connection of the program's", () => {
  const body = `await Promise.all(ids.map((id) => redis.executeIsolated((client) => client.get('item:' + id))));`;
  expect(check({ 'app.mjs': spelled('redis4', body) }, ['node', 'app.mjs']).totals).toMatchObject({
    commands: 12,
    connections: 1,
  });
});

describe('on a Cluster', () => {
  let cluster;
  beforeAll(async () => (cluster = await startCluster()));
  afterAll(() => cluster.stop());

  test.each(LIBRARIES)('%s', async (library) => {
    await cluster.flush();
    const open = library.startsWith('io')
      ? `import { Cluster } from '${library}'; const redis = new Cluster([process.env.REDIS_URL]);`
      : `import { createCluster } from '${library}'; const redis = createCluster({ rootNodes: [{ url: process.env.REDIS_URL }] }); await redis.connect();`;
    const { totals } = check(
      {
        'app.mjs': `${open}
          void redis.set('plain:1', 'x'); // expect: redis/require-ttl
          for (let id = 0; id < 12; id++) await redis.get('item:' + id); // expect: redis/no-command-in-loop
          await redis.multi().incr('rate:1').expire('rate:1', 60).exec();
          await redis.rename('a:1', 'b:1').catch(() => {}); // expect: redis/no-cross-slot
          process.exit();`,
      },
      ['node', 'app.mjs'],
      cluster.url,
    );
    expect(totals).toMatchObject({ commands: 18, connections: 1 });
  });
});

test('what a dependency does on its own is reported only if it is Critical', () => {
  const made = program({
    'node_modules/queue/index.js': `module.exports = (redis) => setImmediate(() => {
      redis.hset('queue:meta', 'version', 1);
      redis.keys('queue:*');
      redis.quit();
    });`,
    'main.cjs': `require('queue')(new (require('ioredis'))(process.env.REDIS_URL));`,
  });
  expect(made.trace(redis.url, ['node', 'main.cjs']).found).toEqual(['node_modules/queue/index.js:3 redis/no-keys']);
});
