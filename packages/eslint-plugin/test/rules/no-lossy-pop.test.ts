import { finds, io, nr, testRule } from '../rule-tester.js';

const fn = (body: string, name = 'run') => `async function ${name}(n) { ${body} }`;
const silent = (name: string, body: string) => ({ name, code: io(fn(body)) });
const found = (messageId: string, name: string, body: string) => finds(messageId, io(fn(body)), { name });
const POP = "const item = await redis.lpop('q');";
const READ = "const items = await redis.lrange('q', 0, n - 1);";
const HANDLED = `${READ} await insert(items);`;
const producer = (push: string) => `export const add = (item) => redis.${push}('q', item);`;

testRule('no-lossy-pop', {
  valid: [
    {
      name: 'a hash whose fields are named is a record',
      code: io(
        "const job = await redis.hgetall('export'); await redis.del('export'); await report({ phase: job.phase });",
      ),
    },
    silent('the item is moved', "const item = await redis.lmove('q', 'busy', 'LEFT', 'RIGHT'); await send(item);"),
    silent('the item is copied first', `${POP} await redis.sadd('busy', item); await send(item);`),
    silent('the item is only returned', `${POP} return item;`),
    silent('the item is only logged', `${POP} await logger.info(item);`),
    silent('the item only names another key', `${POP} await redis.del(item);`),
    silent('the work does not get the item', `${POP} await send(n); return item;`),
    silent('only their number is reported', "const items = await redis.lpop('q', 9); await report(items.length);"),
    silent('the items go after the work', `${HANDLED} await redis.ltrim('q', n, -1);`),
    silent('the trim counts what was read', `${HANDLED} await redis.ltrim('q', items.length, -1);`),
    silent('a history after LPUSH', "await redis.lpush('q', n); await redis.ltrim('q', 0, 99);"),
    silent('a history after RPUSH', "await redis.rpush('q', n); await redis.ltrim('q', -n, -1);"),
    silent(
      'a history is read and kept short',
      `await redis.lpush('q', n); ${HANDLED} await redis.ltrim('q', 0, n - 1);`,
    ),
    silent('the whole list was read', "await insert(await redis.lrange('q', 0, -1)); await redis.del('q');"),
    { name: 'a clean-up', code: io(fn(`${POP} await erase(item);`, 'purge')) },
    {
      name: 'new items arrive at the tail',
      code: io(producer('rpush') + fn(`${HANDLED} await redis.ltrim('q', n, -1);`)),
    },
    { name: 'an array is no list', code: 'const item = queue.pop(); await send(item);' },
  ],
  invalid: [
    {
      name: 'the entries of a hash',
      code: io(
        "const views = await redis.hgetall('views'); await redis.del('views'); for (const [id, n] of Object.entries(views)) await save(id, n);",
      ),
      errors: [{ messageId: 'beforeWork' }],
    },
    found('beforeWork', 'a pop', `${POP} await send(JSON.parse(item));`),
    found(
      'beforeWork',
      'a blocking pop in a loop',
      "for (;;) { const [, job] = await redis.brpop('q', 0); await run(job); }",
    ),
    found('beforeWork', 'a trim before the work', `${READ} await redis.ltrim('q', n, -1); await insert(items);`),
    found(
      'beforeWork',
      'a buffer that one MULTI drains',
      "const r = await redis.multi().lrange('q', 0, -1).del('q').exec(); const rows = r[0][1].map((x) => toRow(x)); await insert(rows);",
    ),
    finds('beforeWork', nr(`const next = () => redis.sPop('q'); ${fn('await send(await next());')}`), {
      name: 'a pop in a helper',
    }),
    found('keepsRead', 'the handled range is kept', `${HANDLED} await redis.ltrim('q', 0, n - 1);`),
    found('keepsRead', 'the last item is kept', `${HANDLED} await redis.ltrim('q', n - 1, -1);`),
    found('dropsUnread', 'one item is skipped', `${HANDLED} await redis.ltrim('q', n + 1, -1);`),
    found(
      'dropsUnread',
      'a page is read and all is deleted',
      "await insert(await redis.lrange('q', 0, 99)); await redis.del('q');",
    ),
    found('dropsNewest', 'the head is kept after RPUSH', "await redis.rpush('q', n); await redis.ltrim('q', 0, 99);"),
    found('dropsNewest', 'the tail is kept after LPUSH', "await redis.lpush('q', n); await redis.ltrim('q', -99, -1);"),
    finds('pushedAtHead', io(producer('lpush') + fn(`${HANDLED} await redis.ltrim('q', n, -1);`)), {
      name: 'new items arrive at the head',
    }),
  ],
});
