import { fileWith, finds, io, nr, suggests, testRule } from '../rule-tester.js';

testRule('no-floating-command', {
  valid: [
    {
      name: 'a catch that is there for bad input',
      code: io('async function f(text) { try { return redis.get(JSON.parse(text).key); } catch { return null; } }'),
    },
    {
      name: 'a returned command whose catch would only throw',
      code: io("async function f() { try { return redis.get('a'); } catch (error) { throw error; } }"),
    },
    {
      name: 'a catch that is there for other work',
      code: io("async function f() { try { await check(); return redis.get('a'); } catch { return null; } }"),
    },
    { name: "given its caller's callback", code: io("export function f(callback) { redis.incr('a', callback); }") },
    { name: 'a program in a function that calls itself', code: io("(async () => { await redis.incr('a'); })();") },
    { name: 'awaited', code: io("export async function f() { await redis.incr('a'); }") },
    { name: 'returned', code: io("export const f = () => redis.incr('a');") },
    { name: 'caught', code: io("redis.incr('a').catch(report);") },
    { name: 'caught by the second argument of then', code: io("redis.incr('a').then(use, report);") },
    { name: 'given a callback', code: io("redis.incr('a', (error) => report(error));") },
    { name: 'handed on', code: io("context.waitUntil(redis.incr('a'));") },
    { name: 'kept and awaited later', code: io("const pending = redis.incr('a'); work(); await pending;") },
    { name: 'settled with others', code: io("Promise.allSettled([redis.incr('a')]);") },
    {
      name: 'mapped and awaited together',
      code: io('await Promise.all(ids.map(async (id) => { await redis.incr(id); }));'),
    },
    {
      name: 'queued on a batch that is awaited',
      code: nr("const batch = redis.multi(); batch.incr('a'); await batch.exec();"),
    },
    { name: 'a pipeline that never rejects', code: io("redis.pipeline().incr('a').exec();") },
    {
      name: 'the wrapper catches',
      code: io(
        "async function save(key) { try { await redis.incr(key); } catch (error) { report(error); } } export function f() { save('a'); }",
      ),
    },
    {
      name: "the wrapper's helper may catch",
      code: io("const save = (key) => quietly(() => redis.incr(key)); export function f() { save('a'); }"),
    },
    {
      name: 'the listener catches',
      code: io("bus.on('tick', async () => { try { await redis.incr('a'); } catch {} });"),
    },
    { name: 'a framework waits for a route', code: io("app.get('/', async () => { await redis.incr('a'); });") },
    {
      name: 'a program that fails as it starts is meant to end',
      code: io("async function main() { await redis.incr('a'); } main();"),
    },
    {
      name: 'a version with callbacks gives no promise',
      code: nr("redis.incr('a');"),
      ...{ filename: fileWith({ redis: '^3.0.0' }) },
    },
    { name: 'only its name makes it a client', code: "export function f(redis) { redis.incr('a'); }" },
    { name: 'a delete that is caught', code: io("export async function f() { redis.del('a').catch(console.error); }") },
  ],
  invalid: [
    {
      name: 'a returned command goes past its catch',
      code: io("async function f() { try { return redis.get('a'); } catch { return null; } }"),
      errors: [{ messageId: 'returnedFromTry' }],
    },
    {
      name: 'an async function can wait',
      ...suggests('floats', io("export async function f() { redis.del('a'); }"), ['redis.del', 'await redis.del']),
    },
    {
      name: 'a message that only a log follows can be awaited',
      ...suggests('floats', io("export async function f() { redis.publish('a', 'b'); console.log('sent'); }"), [
        'redis.publish',
        'await redis.publish',
      ]),
    },
    ...Object.entries({
      'the answer to a message is expected only afterwards': "redis.publish('ask', id); return answerTo(id);",
      'a listener is attached afterwards':
        "redis.rpush('asks', id); return new Promise((done) => answers.once(id, done));",
      'its caller listens afterwards':
        "redis.publish('ask', id); } export async function g() { await f(1); answers.on(1, use);",
      'a comment says not to wait': "\n// Don't wait for the counter.\nredis.incr(id);",
    }).map(([name, body]) =>
      finds('floats', io(`export async function f(id) { ${body} }`), { name: `no await where ${name}` }),
    ),
    finds('floats', io("export function f() { redis.incr('a'); }"), { name: 'a statement' }),
    finds('floats', io("export function f() { redis.get('a').then(use); }"), { name: 'then alone catches nothing' }),
    finds('floats', io("function fail(error) { throw error; } export function f() { redis.get('a').catch(fail); }"), {
      name: 'a declared handler that throws again',
    }),
    finds('floats', io("export function f() { redis.multi().incr('a').exec(); }"), { name: 'a MULTI' }),
    finds('floats', io("const save = async (key) => { await redis.incr(key); }; export function f() { save('a'); }"), {
      name: 'through a wrapper',
    }),
    finds(
      'floats',
      io(
        "async function save(key) { try { await redis.incr(key); } catch (error) { report(error); throw error; } } export function f() { save('a'); }",
      ),
      { name: 'through a wrapper that throws again' },
    ),
    finds(
      'floats',
      io(
        "function save(key) { redis.incr(key); } export function f() { save('a'); } export function g() { save('b'); }",
      ),
      { name: 'once in a wrapper that drops it, however many call it' },
    ),
    finds(
      'floats',
      "import { Queue } from 'bullmq'; const mail = new Queue('mail'); export function f() { mail.add('send', {}); }",
      { name: "a queue's add" },
    ),
    finds(
      'escapesTry',
      nr("export function f() { try { redis.publish('a', 'b'); } catch (error) { report(error); } }"),
      { name: 'a try does not catch it' },
    ),
    finds('inListener', io("setInterval(async () => use(await redis.llen('a')), 1000);"), { name: 'an async timer' }),
    finds(
      'inListener',
      io("const save = async (key) => { await redis.incr(key); }; bus.on('tick', async () => { await save('a'); });"),
      { name: 'an async listener, through a wrapper' },
    ),
    finds('inListener', io('ids.forEach(async (id) => { await redis.del(id); });'), { name: 'forEach does not wait' }),
    finds('lateInvalidation', io("export async function f() { redis.del('a').catch(console.error); }"), {
      name: 'a delete that is not waited for',
      ...{ settings: { redis: { preset: 'strict' } } },
    }),
  ],
});
