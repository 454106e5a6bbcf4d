import { io, nr, testRule, up } from '../rule-tester.js';

const LOOK = 'const hit = await redis.get(key); if (hit) return JSON.parse(hit);';
const AGAIN = 'const again = await redis.get(key); if (again) return JSON.parse(again);';
const FILL = 'const v = await load(id); await redis.setex(key, 9, JSON.stringify(v)); return v;';
const LOCK = "if (!(await redis.set(`lock:${id}`, t, 'EX', 9, 'NX'))) return retry(id);";
const fn = (body: string) => `async function find(id) { const key = \`item:\${id}\`; ${body} }`;
const settings = { redis: { preset: 'strict' } };
const silent = (name: string, code: string) => ({ name, code: io(code), settings });
const reported = (name: string, code: string) => ({
  name,
  code,
  settings,
  errors: [{ messageId: 'unprotected', line: 2 }],
});
const recommended = (name: string, messageId: string, code: string) => ({
  name,
  code: io(code),
  errors: [{ messageId }],
});
const cache = (
  guard: string,
) => `const read = (key) => redis.get(key); const write = (key, v) => redis.setex(key, 9, v);
  export const remember = (key, load) => ${guard}(key, async () => {
    const hit = await read(key); if (hit) return hit; const v = await load(); await write(key, v); return v; });`;
const BY_HAND = fn(
  'const hit = await read(key); if (hit) return hit; const v = await load(id); await write(key, v); return v;',
);

testRule('no-cache-stampede', {
  valid: [
    silent('a second look under SET NX', fn(`${LOOK} ${LOCK} ${AGAIN} ${FILL}`)),
    silent('a second look in a callback', fn(`${LOOK} return withLock(key, async () => { ${AGAIN} ${FILL} });`)),
    silent('all of it under a lock', fn(`return redlock.using([key], 9, async () => { ${LOOK} ${FILL} });`)),
    silent(
      'a Map that is named for it',
      fn(`${LOOK} if (!inFlight.has(key)) inFlight.set(key, (async () => { ${FILL} })()); return inFlight.get(key);`),
    ),
    silent(
      'any Map that keeps the promise',
      fn(
        `${LOOK} let p = running.get(key); if (!p) { p = (async () => { ${FILL} })(); running.set(key, p); } return p;`,
      ),
    ),
    silent('a function that is named for it', fn(`${LOOK} return singleFlight(key, async () => { ${FILL} });`)),
    silent(
      'a stale value is served',
      fn(`const hit = await redis.get(key); if (hit) { if (isStale(hit)) void refresh(id); return hit; } ${FILL}`),
    ),
    silent(
      'a second look through a wrapper',
      `const read = (key) => redis.get(key); ${fn(`const hit = await read(key); if (hit) return hit; ${LOCK} const again = await read(key); if (again) return again; ${FILL}`)}`,
    ),
    silent('no read', fn(FILL)),
    silent('the read decides nothing', fn(`const old = await redis.get(key); log(old); ${FILL}`)),
    silent('no load', fn(`${LOOK} await redis.setex(key, 9, id);`)),
    silent('another key', fn(`${LOOK} await redis.setex('other', 9, await load(id));`)),
    silent(
      'a lasting record',
      fn(`${LOOK} const customer = await createCustomer(id); await redis.set(key, customer.id);`),
    ),
    silent(
      'a marker that is never served',
      fn('if (await redis.get(key)) return; await redis.setex(key, 9, await send(id));'),
    ),
    { name: 'plain cache-aside is for strict', code: io(fn(`${LOOK} ${FILL}`)) },
    { name: "the cache's helper does no better", code: io(cache('traced') + BY_HAND) },
  ],
  invalid: [
    reported('plain cache-aside', io(fn(`${LOOK} ${FILL}`))),
    reported('the read is in a try', io(fn(`try { ${LOOK} } catch (error) { log(error); } ${FILL}`))),
    reported(
      'one variable for both',
      nr(
        fn(
          'let v = await redis.get(key); if (v === null) { v = await load(id); await redis.set(key, v, { EX: 9 }); } return v;',
        ),
      ),
    ),
    reported(
      'nobody waits for the write',
      up(
        fn(
          'const hit = await redis.get(key); if (hit) return hit; const v = await load(id); waitUntil(redis.set(key, v, { ex: 9 })); return v;',
        ),
      ),
    ),
    reported(
      'EXISTS asks first',
      io(fn(`if (await redis.exists(key)) return JSON.parse(await redis.get(key)); ${FILL}`)),
    ),
    recommended('no second look under SET NX', 'noSecondLook', fn(`${LOOK} ${LOCK} ${FILL}`)),
    recommended(
      'no second look in a callback',
      'noSecondLook',
      fn(`${LOOK} return withLock(key, async () => { ${FILL} });`),
    ),
    recommended('the cache has a helper with a lock', 'byHand', cache('withLock') + BY_HAND),
  ],
});
