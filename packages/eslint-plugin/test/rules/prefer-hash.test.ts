import { io, nr, testRule, up } from '../rule-tester.js';

const locked = (body: string) => `const update = (key, name) => withLock(key, async () => { ${body} });`;
const READ = 'const doc = JSON.parse(await redis.get(key));';
const WRITE = 'await redis.set(key, JSON.stringify(doc));';
const reported = (code: string, field: string) => ({
  code,
  errors: [{ messageId: 'oneField', line: 2, data: { key: 'key', field } }],
});

testRule('prefer-hash', {
  valid: [
    io(locked(`${READ} ${WRITE}`)),
    io(locked(`${READ} doc.push(name); ${WRITE}`)),
    io(locked(`${READ} doc.a = 1; doc.b = 2; ${WRITE}`)),
    io(locked(`${READ} await redis.set(key, JSON.stringify({ ...doc, ...patch }));`)),
    io(locked(`${READ} await redis.set(key, JSON.stringify({ total: doc.total }));`)),
    io(locked(`${READ} doc.a = 1; await redis.set('copy', JSON.stringify(doc));`)),
    io(locked(`const doc = await load(); doc.a = 1; ${WRITE}`)),
    io(locked("await redis.hset(key, 'name', name);")),
    // no-check-then-act has this one.
    io(`async function update(key) { ${READ} doc.a = 1; ${WRITE} }`),
  ],
  invalid: [
    reported(io(locked(`${READ} doc.name = name; ${WRITE}`)), 'name'),
    reported(io(locked(`${READ} doc.visits++; ${WRITE}`)), 'visits'),
    reported(
      nr(locked(`${READ} const text = JSON.stringify({ ...doc, name }); await redis.setEx(key, 9, text);`)),
      'name',
    ),
    reported(up(locked('const doc = await redis.get(key); await redis.set(key, { ...doc, seen: true });')), 'seen'),
    reported(
      io(
        `async function update(key) { await redis.watch(key); ${READ} doc.a = 1; await redis.multi().set(key, JSON.stringify(doc)).exec(); }`,
      ),
      'a',
    ),
  ],
});
