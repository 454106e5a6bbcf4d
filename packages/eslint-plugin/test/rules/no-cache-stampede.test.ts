import { io, nr, testRule, up } from '../rule-tester.js';

const LOOK = 'const hit = await redis.get(key); if (hit) return JSON.parse(hit);';
const AGAIN = 'const again = await redis.get(key); if (again) return JSON.parse(again);';
const FILL = 'const v = await load(id); await redis.setex(key, 9, JSON.stringify(v)); return v;';
const LOCK = "if (!(await redis.set(`lock:${id}`, t, 'EX', 9, 'NX'))) return retry(id);";
const fn = (body: string) => `async function find(id) { const key = \`item:\${id}\`; ${body} }`;
const reported = (code: string, messageId = 'unprotected') => ({ code, errors: [{ messageId, line: 2 }] });

testRule('no-cache-stampede', {
  valid: [
    io(fn(`${LOOK} ${LOCK} ${AGAIN} ${FILL}`)),
    io(fn(`${LOOK} return withLock(key, async () => { ${AGAIN} ${FILL} });`)),
    io(fn(`return redlock.using([key], 9, async () => { ${LOOK} ${FILL} });`)),
    io(fn(`${LOOK} if (!inFlight.has(key)) inFlight.set(key, (async () => { ${FILL} })()); return inFlight.get(key);`)),
    io(
      fn(
        `${LOOK} let p = running.get(key); if (!p) { p = (async () => { ${FILL} })(); running.set(key, p); } return p;`,
      ),
    ),
    io(fn(`${LOOK} return singleFlight(key, async () => { ${FILL} });`)),
    io(fn(`const hit = await redis.get(key); if (hit) { if (isStale(hit)) void refresh(id); return hit; } ${FILL}`)),
    io(
      `const read = (key) => redis.get(key); ${fn(`const hit = await read(key); if (hit) return hit; ${LOCK} const again = await read(key); if (again) return again; ${FILL}`)}`,
    ),
    io(fn(FILL)),
    io(fn(`const old = await redis.get(key); log(old); ${FILL}`)),
    io(fn(`${LOOK} await redis.setex(key, 9, id);`)),
    io(fn(`${LOOK} await redis.setex('other', 9, await load(id));`)),
    io(fn(`${LOOK} const customer = await createCustomer(id); await redis.set(key, customer.id);`)),
    io(fn('if (await redis.get(key)) return; await redis.setex(key, 9, await send(id));')),
  ],
  invalid: [
    reported(io(fn(`${LOOK} ${FILL}`))),
    reported(io(fn(`try { ${LOOK} } catch (error) { log(error); } ${FILL}`))),
    reported(
      nr(
        fn(
          'let v = await redis.get(key); if (v === null) { v = await load(id); await redis.set(key, v, { EX: 9 }); } return v;',
        ),
      ),
    ),
    reported(
      up(
        fn(
          'const hit = await redis.get(key); if (hit) return hit; const v = await load(id); waitUntil(redis.set(key, v, { ex: 9 })); return v;',
        ),
      ),
    ),
    reported(io(fn(`${LOOK} ${LOCK} ${FILL}`)), 'noSecondLook'),
    reported(io(fn(`${LOOK} return withLock(key, async () => { ${FILL} });`)), 'noSecondLook'),
  ],
});
