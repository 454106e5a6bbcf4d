import { describe, expect, test } from 'vitest';
import { LIBRARIES, program, sharedRedis, spelled } from './support.js';

const redis = sharedRedis();

/** Every line that is marked must be reported, and no other. */
function check(library, body, files = {}) {
  const made = program({ 'app.mjs': spelled(library, body), ...files });
  const result = made.trace(redis.url, ['node', 'app.mjs']);
  expect(result.stderr).toBe('');
  expect(result.found).toEqual(made.expected);
  return result;
}

const RELEASE = `const RELEASE = 'if redis.call("get", KEYS[1]) == ARGV[1] then return redis.call("del", KEYS[1]) else return 0 end';`;
const CONFIG = { 'redislint.config.json': { keys: { 'settings:*': { ttl: 'never' } }, server: { cluster: true } } };

describe.each(LIBRARIES)('%s', (library) => {
  test('every check fires at its line', () => {
    const { status } = check(
      library,
      `await redis.flushDb(); // expect: redis/no-flush
      await redis.keys('user:*'); // expect: redis/no-keys
      await redis.set('plain:1', 'x'); // expect: redis/require-ttl
      await redis.incr('hits:1'); // expect: redis/require-ttl
      await redis.hSet('cart:1', 'tea', '2'); // expect: redis/require-ttl
      await redis.set('login:1', 'x', { EX: 60 });
      await redis.set('login:1', 'y'); // expect: trace/ttl-wiped
      for (const id of ids) await redis.get('item:' + id); // expect: redis/no-command-in-loop
      await redis.lPush('plain:1', 'x').catch(() => {}); // expect: trace/wrong-type
      await redis.multi()
        .get('cart:1') // expect: trace/wrong-type
        .exec().catch(() => {});
      await redis.multi()
        .keys('*') // expect: redis/no-keys
        .get('a:1').exec();
      await redis.mGet(['a:1', 'b:1']); // expect: redis/no-cross-slot
      await redis.multi().get('a:1').get('b:1')
        .exec(); // expect: redis/no-cross-slot
      await redis.set('blob:1', 'é'.repeat(600_000), { EX: 60 }); // expect: trace/large-value
      await redis.get('blob:1'); // expect: trace/large-reply
      await redis.multi().rPush('log:1', Array(10_001).fill('x')).expire('log:1', 60).exec();
      await redis.lRange('log:1', 0, -1); // expect: trace/large-reply

      const other = await connect();
      await redis.set('lock:1', 'a', { PX: 5000, NX: true });
      await other.del('lock:1'); // expect: redis/require-lock-owner
      await redis.set('lock:2', 'a', { PX: 20, NX: true });
      await sleep(40);
      await other.set('lock:2', 'b', { PX: 5000, NX: true });
      await redis.del('lock:2'); // expect: redis/require-lock-owner
      ${RELEASE}
      await redis.set('lock:3', 'a', { PX: 20, NX: true });
      await sleep(40);
      await redis.eval(RELEASE, { keys: ['lock:3'], arguments: ['a'] }); // expect: trace/lock-expired

      async function handle(id) {
        const own = redis.duplicate(); // expect: redis/no-connection-per-request
        ${library.startsWith('io') ? '' : 'await own.connect();'}
        await own.get('item:' + id);
        await own.quit();
      }
      for (const id of ids) await sleep(1).then(() => handle(id));`,
      CONFIG,
    );
    expect(status).toBe(1);
  });

  test('their near misses are silent', () => {
    const { status } = check(
      library,
      `await redis.set('a:1', 'x', { EX: 60 });
      await redis.set('a:1', 'y', { KEEPTTL: true });
      await redis.set('a:1', 'z', { NX: true });
      await redis.set('a:1', 'z');
      await redis.expire('a:1', 60);
      await redis.setEx('a:2', 60, '1');
      await redis.incr('a:2');
      await redis.persist('a:2');
      await redis.set('a:3', 'x');
      await redis.del('a:3');
      await redis.set('a:4', 'x', { XX: true });
      await redis.set('settings:theme', 'dark');
      await redis.multi().incr('rate:1').expire('rate:1', 60).exec();
      await redis.multi().hSet('cart:1', 'tea', '2').pExpire('cart:1', 60000).execAsPipeline();
      await redis.rPush('jobs:1', 'x');
      await redis.lPop('jobs:1');
      await redis.incr('rate:2');
      await redis.eval('return redis.call("expire", KEYS[1], ARGV[1])', { keys: ['rate:2'], arguments: ['60'] });

      await Promise.all(ids.map((id) => redis.get('item:' + id)));
      for (const id of ids.slice(0, 3)) await redis.get('item:' + id);
      for (const page of ids) await Promise.all(ids.map((id) => redis.get('item:' + page + id)));
      for (const page of ids) await redis.mGet(['{item}:1' + page, '{item}:2']);
      for (const page of ids) await redis.multi().get('item:' + page).get('item:' + page).execAsPipeline();
      await redis.multi().get('{u1}:a').get('{u1}:b').exec();
      await redis.set('blob:1', 'x'.repeat(900_000), { EX: 60 });
      await redis.get('blob:1');

      const pool = [];
      for (const id of ids) pool.push(await connect());
      await Promise.all(pool.map((client) => client.get('a:1')));

      ${RELEASE}
      await redis.set('lock:1', 'a', { PX: 5000, NX: true });
      await pool[0].set('lock:1', 'b', { PX: 5000, NX: true });
      await pool[0].eval(RELEASE, { keys: ['lock:1'], arguments: ['b'] });
      await redis.del('lock:1');`,
      CONFIG,
    );
    expect(status).toBe(0);
  });

  test('the summary counts commands, round trips and connections', () => {
    const { totals, patterns } = check(
      library,
      `await Promise.all(ids.map((id) => redis.get('item:' + id)));
      await redis.multi().get('item:1').hSet('cart:1', 'tea', '2').expire('cart:1', 90).exec();
      await redis.multi().get('item:1').get('item:2').execAsPipeline();
      await (await connect()).get('item:1');`,
    );
    expect(totals).toEqual({ commands: 20, roundTrips: 4, connections: 2 });
    expect(patterns).toEqual([
      { pattern: 'item:*', commands: 16, roundTrips: 4, connections: 2, written: false, types: [], lasting: false },
      {
        pattern: 'cart:*',
        commands: 2,
        roundTrips: 1,
        connections: 1,
        written: true,
        types: ['hash'],
        ttl: [90_000, 90_000],
        lasting: false,
      },
    ]);
  });
});

test.each(['ioredis', 'redis'])('a loop through wrappers is reported at the loop (%s)', (library) => {
  const { findings } = check(
    library,
    `const store = { async read(key) { await null; return JSON.parse(await redis.get(key)); } };
    const loadUser = (id) => store.read('user:' + id);
    for (const id of ids) {
      await loadUser(id); // expect: redis/no-command-in-loop
    }
    let index = 0;
    while (index < 15) await store.read('order:' + index++); // expect: redis/no-command-in-loop
    async function loadCart(user) {
      for (const id of ids) await store.read('cart:' + user + id); // expect: redis/no-command-in-loop
    }
    await Promise.all([1, 2, 3].map(loadCart));
    const walk = (n) => n && redis.get('node:' + n).then(() => walk(n - 1)); // expect: redis/no-command-in-loop
    await walk(12);
    ${Array.from({ length: 12 }, (_, id) => `await loadUser(${id});`).join('\n')}`,
  );
  expect(findings[0].message).toContain('GET on user:* 12 times in a row through app.mjs:5');
});

test('auto-pipelining hides no loop', () => {
  check(
    'ioredis',
    `const auto = connect({ enableAutoPipelining: true });
    for (const id of ids) await auto.get('item:' + id); // expect: redis/no-command-in-loop
    await Promise.all(ids.map((id) => auto.get('item:' + id)));`,
  );
});

test('polling, paging, draining and serving requests are no loops over items', () => {
  check(
    'ioredis',
    `let tries = 0;
    while (tries++ < 20) await redis.get('flag:1');
    for (const id of ids) { await sleep(1); await redis.get('flag:' + id); }
    await redis.rpush('jobs:1', ...ids);
    for (const page of ids) await redis.lrange('jobs:1', page, page);
    for (let job; (job = await redis.lpop('jobs:1')); ) await redis.get('job:' + job);
    await Promise.all(Array.from({ length: 200 }, (_, id) => redis.setex('old:' + id, 60, 'x')));
    let cursor = '0';
    do {
      const [next, keys] = await redis.scan(cursor, 'COUNT', 1);
      if (keys.length) await redis.unlink(keys[0]);
      cursor = next;
    } while (cursor !== '0');
    for (const page of ids) {
      const started = [];
      for (const id of ids) started.push(redis.get('item:' + page + id));
      await Promise.all(started);
    }
    const server = (await import('node:http')).createServer(async (request, response) => {
      await redis.get('login:1');
      response.end(await redis.get('page:' + request.url));
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    const visit = (id) => fetch('http://127.0.0.1:' + server.address().port + '/' + id).then((page) => page.text());
    for (const id of ids) await visit(id);
    await Promise.all(ids.map(visit));`,
  );
});

test('locks whose holders share one client', () => {
  check(
    'ioredis',
    `async function slowHolder(work) {
      await redis.set('lock:slow', '1', 'PX', work ? 20 : 5000, 'NX');
      await work?.();
      await redis.del('lock:slow'); // expect: redis/require-lock-owner
    }
    await slowHolder(() => sleep(40).then(() => slowHolder()));

    async function loserReleases(work) {
      try {
        if (await redis.set('lock:finally', '1', 'EX', 10, 'NX')) await work();
      } finally {
        await redis.del('lock:finally'); // expect: redis/require-lock-owner
      }
    }
    await loserReleases(() => loserReleases());

    const forceOpen = () => redis.del('lock:forced'); // expect: redis/require-lock-owner
    await redis.set('lock:forced', '1', 'EX', 10, 'NX');
    await forceOpen();
    await redis.del('lock:forced');

    async function careful(key, work) {
      if (!(await redis.set(key, '1', 'EX', 10, 'NX'))) return;
      await work?.();
      await redis.del(key);
    }
    await careful('lock:careful', () => careful('lock:careful'));
    await redis.del('lock:careful');
    await redis.set('lock:abandoned', '1', 'PX', 10, 'NX');
    await redis.set('cache:1', 'x', 'PX', 10, 'NX');
    await sleep(20);
    await careful('lock:abandoned');
    await redis.del('cache:1');

    await redis.set('lock:renewed', '1', 'PX', 1000, 'NX');
    await redis.pexpire('lock:renewed', 60000);
    await redis.set('lock:tight', '1', 'PX', 3000, 'NX');
    await sleep(2410);
    await redis.del('lock:tight'); // expect: trace/lock-nearly-expired
    await redis.del('lock:renewed');

    const TAKE = \`for _, key in ipairs(KEYS) do if redis.call('exists', key) == 1 then return 0 end end
      for _, key in ipairs(KEYS) do redis.call('set', key, ARGV[1], 'PX', ARGV[2]) end return #KEYS\`;
    const GIVE = \`local name = KEYS[1] if redis.call('get', name) == ARGV[1] then return redis.call('del', name) end\`;
    redis.defineCommand('give', { numberOfKeys: 1, lua: GIVE });
    await redis.eval(TAKE, 1, 'account:1', 'token', 5000);
    await redis.give('account:1', 'token');
    await redis.eval(TAKE, 1, 'account:1', 'token', 20);
    await sleep(40);
    await redis.give('account:1', 'token'); // expect: trace/lock-expired

    await redis.set('lock:handed', '1', 'EX', 10, 'NX');
    await sleep(5);
    await connect().del('lock:handed');`,
  );
});

test('connections: a burst of requests is reported; pools, subscribers and start-up are not', () => {
  check(
    'ioredis',
    `const open = () => new Redis(process.env.REDIS_URL, { lazyConnect: true }); // expect: redis/no-connection-per-request
    const handle = async (id) => { await open().get('item:' + id); };
    await Promise.all(ids.map(handle));

    const pool = ids.map(() => new Redis(process.env.REDIS_URL));
    await Promise.all(ids.map((id) => pool[id - 1].get('item:1')));
    await pool[0].get('item:1');
    const named = new Map();
    for (const id of ids) {
      const client = connect();
      await client.ping();
      named.set(id, client);
    }
    class ClientPool { grow() { return new Redis(process.env.REDIS_URL); } }
    const listen = () => redis.duplicate().subscribe('news');
    for (const id of ids) { await sleep(1); await new ClientPool().grow().get('item:1'); await listen(); }
    ${Array(6).fill(`await connect().get('item:1');`).join('\n')}`,
  );
});

test('expiry is followed by database, through a prefix, and not guessed for keys that were there', async () => {
  await redis.client.multi().hset('login:1', 'a', 1).expire('login:1', 60).set('hits:1', 5, 'EX', 60).exec();
  check(
    'ioredis',
    `await redis.hgetall('login:1');
    await redis.hset('login:1', 'b', 2);
    await redis.incr('hits:1');
    await redis.set('same:1', 'x'); // expect: redis/require-ttl
    await connect({ db: 1 }).set('same:1', 'x', 'EX', 60);
    await connect({ keyPrefix: 'shop:' }).set('settings:theme', 'dark');
    await redis.set('gone:1', '1', 'PX', 5);
    await sleep(15);
    await redis.incr('gone:1'); // expect: redis/require-ttl
    await redis.watch('raced:1');
    await connect().set('raced:1', 'x', 'EX', 60);
    await redis.multi().set('raced:1', 'y').exec();
    await redis.mget('a:1', 'b:1');`,
    { 'redislint.config.json': { keys: { 'settings:*': { ttl: 'never' } } } },
  );
});

test.each(['ioredis', 'redis', 'redis4'])(
  'a long loop is sampled, counted exactly, and hides nothing (%s)',
  (library) => {
    const { totals, patterns, findings } = check(
      library,
      `await redis.multi().sAdd('item:2500', 'x').sAdd('cart:1', 'x').expire('item:2500', 60).expire('cart:1', 60).exec();
    for (let id = 0; id < 3000; id++) await redis.get('item:' + id).catch(() => {}); // expect: redis/no-command-in-loop expect: trace/wrong-type
    await redis.get('cart:1').catch(() => {}); // expect: trace/wrong-type
    for (const id of ids) await redis.get('item:' + id); // expect: redis/no-command-in-loop`,
    );
    expect(totals).toMatchObject({ commands: 3019, roundTrips: 3014 });
    expect(patterns[0]).toMatchObject({ pattern: 'item:*', commands: 3014, roundTrips: 3013 });
    expect(findings.find(({ messageId }) => messageId === 'loop').count).toBeGreaterThan(2850);
  },
);

test.each(['ioredis', 'redis', 'redis4'])('odd arguments do not disturb the recording (%s)', (library) => {
  const { totals } = check(
    library,
    `await redis.set(Buffer.from([0xff, 0, 0x3a, 0xfe]), Buffer.alloc(3), { EX: 60 });
    await redis.get('');
    await redis.mGet([]).catch(() => {});
    await redis.del([null, {}]).catch(() => {});
    await redis.set('a:1', undefined, { EX: 60 }).catch(() => {});`,
  );
  expect(totals.commands).toBeGreaterThanOrEqual(3);
});

test('the limit on keys is reported, and a flood of expiring keys hides no lasting one', () => {
  const { limits } = check(
    'ioredis',
    `await redis.set('early:1', 'x'); // expect: redis/require-ttl
    const pipeline = redis.pipeline();
    for (let id = 0; id <= 50_000; id++) pipeline.setex('flood:' + id, 60, 'x');
    await pipeline.exec();`,
  );
  expect(limits).toEqual([expect.stringContaining('The limit of 50,000 keys was reached')]);
});
