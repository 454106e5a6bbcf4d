import { fileWith, finds, io, nr, testRule, up } from '../rule-tester.js';

const four = { filename: fileWith({ redis: '^4.7.0' }) };
const ioLoop = (body: string, test = "cursor !== '0'") =>
  io(`async function f() { let cursor = '0'; do {
    const [next, keys] = await redis.scan(cursor, 'MATCH', 'a:*', 'COUNT', 100); cursor = next; ${body}
  } while (${test}); }`);
const nrLoop = (start: string, test: string, next = 'page.cursor') =>
  nr(`async function f() { let cursor = ${start}; do {
    const page = await redis.scan(cursor, { MATCH: 'a:*' }); cursor = ${next}; use(page.keys);
  } while (${test}); }`);

testRule('complete-scan', {
  valid: [
    ioLoop('total += keys.length;', "cursor !== '0' && total < 1000"),
    ioLoop("use(keys); more = next !== '0';", 'more'),
    ioLoop('use(keys);'),
    ioLoop('if (keys.length === 0) continue; use(keys);'),
    ioLoop('if (keys.length > 0) return keys[0];'),
    ioLoop('if (keys.length) break;'),
    ioLoop('all.push(...keys); if (all.length >= limit) break;'),
    ioLoop("if (keys.length === 0 && cursor === '0') break; use(keys);"),
    ioLoop("if (keys.length === 0) { if (next === '0') break; continue; } use(keys);"),
    ioLoop('use(keys);', 'cursor != 0'),
    ioLoop('use(keys);', 'Number(cursor) !== 0'),
    ioLoop('use(keys);', '+cursor'),
    ioLoop('use(keys);', "cursor !== '0' && cursor !== 0"),
    ioLoop('use(keys);', "cursor && cursor !== '0'"),
    ioLoop('use(keys);', "cursor !== '0' || keys.length > 0"),
    nrLoop("'0'", "cursor !== '0'"),
    { code: nrLoop('0', 'cursor !== 0'), ...four },
    { code: nrLoop('0', 'cursor'), ...four },
    { code: nrLoop('0', "cursor !== '0'"), filename: fileWith({ redis: '>=4' }) },
    io('export const page = (cursor) => redis.scan(cursor);'),
    io('export async function page(from) { const [next, keys] = await redis.scan(from); return { next, keys }; }'),
    io('export async function page(from) { const reply = await redis.scan(from); show(reply); return reply[1]; }'),
    io(`async function f() { let [cursor, keys] = await redis.scan('0'); use(keys);
      while (cursor !== '0') { [cursor, keys] = await redis.scan(cursor); use(keys); } }`),
    io(`async function walk(cursor) { const [next, keys] = await redis.scan(cursor); use(keys);
      if (next !== '0') await walk(next); }`),
    io(
      "class A { cursor = '0'; async step() { const r = await redis.scan(this.cursor); this.cursor = r[0]; use(r[1]); } }",
    ),
    io("const [, sample] = await redis.scan('0', 'COUNT', 20); show(sample);"),
    io(`async function drain() { while (true) { const [, ids] = await redis.sscan('a', 0);
      if (ids.length === 0) break; await redis.srem('a', ids); } }`),
    io("await redis.scan('0');"),
    io(
      "for await (const keys of redis.scanStream({ match: 'a:*', count: 10_000 })) { if (!keys.length) continue; use(keys); }",
    ),
    io("redis.scanStream().on('data', (keys) => all.push(...keys)).on('end', resolve);"),
    nr("for await (const keys of redis.scanIterator({ MATCH: 'a:*' })) use(keys);"),
    "const { Items } = await dynamo.scan({ TableName: 'a' }); use(Items);",
    io(
      "let [cursor, keys] = await redis.scan('0'); use(keys); while (cursor !== '0') { [cursor, keys] = await redis.scan(cursor); use(keys); }",
    ),
    io(
      "let cursor; while (cursor !== '0') { const [next, keys] = await redis.scan(cursor ?? '0'); cursor = next; use(keys); }",
    ),
    {
      name: "the caller follows a wrapper's cursor",
      code: io(
        "const page = (at) => redis.scan(at); let at = '0'; do { const [next, keys] = await page(at); at = next; use(keys); } while (at !== '0');",
      ),
    },
  ],
  invalid: [
    {
      name: 'a request is not advised to walk',
      code: io("app.get('/a', async () => (await redis.scan(0))[1]);"),
      errors: [{ messageId: 'onePage', data: { command: 'SCAN', advice: 'A request cannot wait' } }],
    },
    finds('onePage', io("const page = (at) => redis.scan(at); const [, keys] = await page('0'); use(keys);"), {
      name: "the caller drops a wrapper's cursor",
    }),
    finds(
      'neverStarts',
      io(
        "let cursor = '0'; while (cursor !== '0') { const [next, keys] = await redis.scan(cursor); cursor = next; use(keys); }",
      ),
    ),
    finds('onePage', io("const [, keys] = await redis.scan(0, 'MATCH', 'a:*'); use(keys);")),
    finds('onePage', io("const [cursor, keys] = await redis.sscan('a', 0); console.log(cursor); use(keys);")),
    finds('onePage', io("use((await redis.hscan('a', 0))[1]);")),
    finds('onePage', io('redis.scan(0).then(([, keys]) => use(keys));')),
    finds('onePage', io('redis.scan(0, (error, reply) => use(reply[1]));')),
    finds('onePage', nr("const { keys } = await redis.scan('0', { MATCH: 'a:*' }); use(keys);")),
    finds('onePage', up("const [_, keys] = await redis.scan(0, { match: 'a:*' }); use(keys);")),
    finds(
      'onePage',
      io("async function f() { let at = '0'; const r = await redis.scan(at); at = r[0]; return r[1]; }"),
    ),
    finds('onePage', io("let at; do { const r = await redis.scan('0'); at = r[0]; use(r[1]); } while (at !== '0');")),
    finds('onePage', io("redis.scanStream().on('data', (keys) => resolve(keys));")),
    finds('stopsEarly', ioLoop('if (!keys.length) break; use(keys);')),
    finds('stopsEarly', ioLoop('use(keys); if (keys.length < 100) return;')),
    finds('stopsEarly', ioLoop('if (keys.length > 0) use(keys); else break;')),
    finds('stopsEarly', ioLoop("use(keys); if (next === '0' || keys.length === 0) break;")),
    finds('stopsEarly', ioLoop('use(keys); if (keys.length === 0) done = true;', '!done')),
    finds(
      'stopsEarly',
      io("let at = '0', keys; do { [at, keys] = await redis.scan(at); } while (at !== '0' && keys.length > 0);"),
    ),
    finds(
      'stopsEarly',
      io(
        'async function walk(at) { const [next, keys] = await redis.scan(at); if (!keys.length) return; await walk(next); }',
      ),
    ),
    finds(
      'stopsEarly',
      nr('for await (const keys of redis.scanIterator()) { if (keys.length === 0) break; use(keys); }'),
    ),
    finds('neverEnds', ioLoop('use(keys);', 'cursor !== 0')),
    finds('neverEnds', ioLoop('use(keys);', 'cursor')),
    finds('neverEnds', ioLoop('use(keys);', "Number(cursor) !== '0'")),
    finds('neverEnds', nrLoop("'0'", 'cursor !== 0')),
    finds('neverEnds', nrLoop('0', "cursor !== '0'"), four),
    finds(
      'neverEnds',
      up('let at = 0; do { const [next, keys] = await redis.scan(at); at = next; use(keys); } while (at !== 0);'),
    ),
    finds('numberCursor', nrLoop('0', 'cursor !== 0')),
    finds('numberCursor', nrLoop("'0'", 'cursor !== 0', 'Number(page.cursor)')),
    finds('hugeCount', io("const ALL = 1_000_000; use(await redis.scan(0, 'MATCH', 'a:*', 'COUNT', ALL));")),
    finds('hugeCount', io('use(redis.scanStream({ count: Number.MAX_SAFE_INTEGER }));')),
    finds('hugeCount', nr('use(redis.scanIterator({ COUNT: await redis.dbSize() }));')),
    finds('ignoredMatch', nr("use(redis.scanIterator({ match: 'a:*' }));")),
    finds('ignoredMatch', io("use(redis.scanStream({ MATCH: 'a:*' }));")),
    finds('onePage', io('use((await redis.scan(0)).at(1));')),
    finds('stopsEarly', ioLoop('const mine = keys.filter(isMine); if (!mine.length) break;')),
    finds('stopsEarly', ioLoop('more = keys.length > 0;', 'more')),
  ],
});
