import { fileWith, finds, io, nr, testRule, up } from '../rule-tester.js';

const fn = (body: string) => `export async function f(ids, key, out) {\n${body}\n}`;
const reported = (code: string, messageId = 'perItem', more = {}) => ({
  code,
  errors: [{ messageId, line: 3 }],
  ...more,
});

testRule('no-command-in-loop', {
  valid: [
    {
      name: 'every pass reads the same key',
      code: io('for (const step of steps) { const key = `plan:${user}`; show(step, await redis.get(key)); }'),
    },
    {
      name: 'the wrapper does not wait for the command',
      code: io("async function save(id) { redis.publish('saved', id); } for (const id of ids) await save(id);"),
    },
    io(fn('for (const group of split(ids, 500)) await redis.sadd(key, ...group);')),
    io(fn('for (const id of ids) { const won = await redis.setnx(id, 1); if (!won) return; }')),
    io(fn('const p = redis.pipeline(); for (const id of ids) p.get(id); await p.exec();')),
    io(fn('await Promise.all(ids.map((id) => redis.get(id)));')),
    io(fn('for (const id of ids) out.push(redis.get(id)); await Promise.all(out);')),
    io(fn('for (const id of await redis.smembers(key)) out.push(id);')),
    io(fn('for (const id of ids) out.push(async () => await redis.get(id));')),
    io(
      fn(
        "let c = '0'; do { const [n, page] = await redis.scan(c); c = n; await redis.del(...page); } while (c !== '0');",
      ),
    ),
    io(fn('for await (const page of redis.scanStream()) await redis.del(page);')),
    nr(fn('for await (const page of redis.scanIterator()) await redis.del(page);')),
    io(fn('for (let attempt = 0; attempt < 3; attempt++) { try { return await redis.get(key); } catch {} }')),
    io(fn('for (let i = 0; i < 5; i++) { if (await redis.setnx(key, 1)) break; }')),
    io(fn('while (!(out = await redis.get(key))) await sleep(9);')),
    io(fn('for (let i = 0; i < 9; i++) { out.push(await redis.get(key)); await sleep(9); }')),
    io(fn('while (true) out.push(await redis.blpop(key, 0));')),
    io(fn('while (true) { const job = await redis.lpop(key); if (!job) break; await run(job); }')),
    io(fn('for (let i = 0; i < ids.length; i += 500) await redis.del(ids.slice(i, i + 500));')),
    io(fn('for (const part of chunk(ids, 500)) await redis.mget(part);')),
    io(fn('for (const part of ids) await redis.unlink(...part);')),
    io(fn('for (let page = 0; page < key; page++) out.push(await redis.lrange(key, page * 9, page * 9 + 8));')),
    io(fn("for (const name of ['a', 'b']) await redis.del(name);")),
    io(fn('for (const step of ids) { const next = await redis.hget(key, step); key = next; }')),
    io(fn('for (const id of ids) { await charge(id); await redis.sadd(key, id); }')),
    io(fn('for (const id of ids) { if (await redis.get(id)) continue; await send(id); await redis.setex(id, 9, 1); }')),
    io(fn('for (const node of [] as Redis[]) await node.del(key);')),
    io(fn('const seen = new Map(); for (const id of ids) await seen.get(id);')),
    {
      name: 'the loop ends after the command',
      code: io('for (const id of ids) if (wanted(id)) { await redis.del(id); break; }'),
    },
    {
      name: 'the wrapper also asks a database',
      code: io(
        'const read = async (key) => (await redis.get(key)) ?? (await db.load(key)); for (const id of ids) out.push(await read(id));',
      ),
    },
    {
      name: 'the wrapper returns other work',
      code: io(
        'async function read(key) { const hit = await redis.get(key); if (hit) return hit; return load(key); } for (const id of ids) out.push(await read(id));',
      ),
    },
    {
      name: 'each batch holds a group',
      code: io(
        'for (const team of teams) { const p = redis.pipeline(); for (const id of team.ids) p.del(id); await p.exec(); }',
      ),
    },
    {
      name: 'one batch is sent whenever it is full',
      code: io(
        'let p = redis.pipeline(); for (const id of ids) { p.del(id); if (p.length > 99) { await p.exec(); p = redis.pipeline(); } }',
      ),
    },
    {
      name: 'each MULTI has its own WATCH',
      code: io('for (const id of ids) { await redis.watch(id); await redis.multi().incr(id).exec(); }'),
    },
  ],
  invalid: [
    {
      name: 'each pass takes its key from a list',
      code: io('for (const step of steps) { const key = keys.shift(); show(step, await redis.get(key)); }'),
      errors: [{ messageId: 'perItem' }],
    },
    finds(
      'perItem',
      io(
        'const read = async (key) => JSON.parse(await redis.get(key)); for (const id of ids) out.push(await read(`a:${id}`));',
      ),
      { name: 'through a wrapper' },
    ),
    finds('batchPerItem', io('for (const id of ids) await redis.multi().incr(id).expire(id, 9).exec();'), {
      name: 'a MULTI for each item',
    }),
    finds(
      'batchPerItem',
      io('const bump = (key) => redis.multi().incr(key).expire(key, 9).exec(); for (const id of ids) await bump(id);'),
      { name: "a wrapper's MULTI for each item" },
    ),
    finds(
      'perItem',
      "import { Queue } from 'bullmq'; const mail = new Queue('mail'); for (const id of ids) await mail.add('send', id);",
      { name: "a queue's add" },
    ),
    finds('perItem', io("for (const id of ids) { await redis.del(id); await redis.srem('all', id); }"), {
      name: 'two commands of one loop are one finding',
    }),
    reported(io(fn('for (const page of ids) await redis.setex(page.id, 9, page.html);'))),
    reported(io(fn('let i = 0; while (i < ids.length) { await redis.del(ids[i]); i += 1; }'))),
    reported(io(fn('for (const { id, tags } of ids) await redis.sadd(id, ...tags);'))),
    reported(io(fn('for (const id of ids) { if (!id) throw new Error(); await redis.del(id); }'))),
    reported(io(fn('for (const id of ids) out.push(await redis.get(`a:${id}`));'))),
    reported(nr(fn('for (let i = 0; i < ids.length; i++) await redis.sAdd(key, ids[i]);'))),
    reported(up(fn('for (const [id, value] of Object.entries(ids)) if (value) await redis.setex(id, 9, value);'))),
    reported(io(fn('for (const id in ids) await redis.del(id).catch(log);'))),
    reported(io(fn('while (ids.length > 0) await redis.del(ids.shift());'))),
    reported(io(fn('for (const id of ids) await Promise.all([redis.get(id), redis.ttl(id)]);'))),
    reported(io(fn('for (const id of ids) { const value = await redis.get(id); await save(value); }'))),
    reported(io(fn('for await (const page of redis.scanStream()) for (const id of page) await redis.del(id);'))),
    reported(nr(fn('for await (const id of redis.scanIterator()) await redis.del(id);')), 'perItem', {
      filename: fileWith({ redis: '^4.7.0' }),
    }),
    reported(
      io(fn('while (out.length < 99) { const job = await redis.lpop(key); if (!job) break; out.push(job); }')),
      'drain',
    ),
  ],
});
