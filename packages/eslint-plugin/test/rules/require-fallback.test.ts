import { fileWith, io, testRule, up } from '../rule-tester.js';

const READ = 'const hit = await redis.get(key); if (hit) return hit;';
const WRITE = 'await redis.setex(key, 9, value);';
const caught = (code: string) => `try { ${code} } catch (error) { console.warn(error); }`;
const fill = (read: string, write: string) =>
  `async function find(key) { ${read} const value = await load(key); ${write} return value; }`;
const ROUTE = "import express from 'express'; express().get('/a', async (req, res) => res.json(await find('a')));";
const settings = { redis: { preset: 'strict' } };
const limited = (name: string, body: string, options = '') => ({
  name,
  filename: fileWith({ ioredis: '^5.11.0', 'rate-limiter-flexible': '^7.0.0' }),
  code: io(`import { RateLimiterRedis } from 'rate-limiter-flexible';
    const limiter = new RateLimiterRedis({ storeClient: redis, points: 5, duration: 60, ${options} });
    export async function guard(req, res, next) { ${body} }`),
});
const refusing = (handler: string) => `try { await limiter.consume(req.ip); } catch (reason) { ${handler} }`;
const route = (body: string) => io(`app.get('/a', async (req, res, next) => { const key = 'a'; ${body} });`);
const SERVE = `${READ} const value = await load(key); ${WRITE} return value;`;
const metered = (name: string, handler: string) => ({
  name,
  filename: fileWith({ '@upstash/redis': '^1.41.0', '@upstash/ratelimit': '^2.0.0' }),
  code: up(`import { Ratelimit } from '@upstash/ratelimit'; const limiter = new Ratelimit({ redis, limiter: window });
    export async function guard(ip, res) { try { return await limiter.limit(ip); } catch (error) { ${handler} } }`),
});
const REFUSE = 'return res.sendStatus(429);';
const counting = (handler: string) =>
  route(`try { if ((await redis.incr(key)) > 5) throw new OverLimit(); next(); } catch (error) { ${handler} }`);
const viaHelper = (onFailure: string) => `${route(`try { await spend(key); } catch { ${REFUSE} }`)}
  async function spend(key) { if ((await redis.incr(key)${onFailure}) > 5) throw new OverLimit(); }`;

testRule('require-fallback', {
  valid: [
    {
      name: "one's own limiter lets callers through in an outage",
      code: route(`try { if ((await redis.incr(key)) > 5) ${REFUSE} } catch { next(); }`),
    },
    {
      name: "one's own limiter asks what was thrown",
      code: counting(`if (error instanceof OverLimit) ${REFUSE} next();`),
    },
    { name: "one's own limiter passes a status on", code: counting('res.sendStatus(error.status ?? 429);') },
    { name: "one's own limiter means to refuse", code: counting(`/* Fail closed. */ ${REFUSE}`) },
    { name: 'an outage is answered as one', code: counting('res.sendStatus(503);') },
    { name: 'the helper that counts catches the failure', code: viaHelper('.catch(() => 0)') },
    metered('only a comment speaks of refusing', '/* No 429 here. */ return { success: true };'),
    metered('only a log speaks of refusing', "console.error('Could not check for too many requests', error);"),
    { name: 'a false miss would repeat a payment', code: route(SERVE.replaceAll('key', "'idempotency:1'")), settings },
    metered('a failure lets the caller through', 'return { success: true };'),
    metered('false may as well mean that the caller is not limited', 'return false;'),
    { name: 'the handler loads in its place', code: route(`try { ${SERVE} } catch { return load(key); }`), settings },
    { name: 'both commands are caught', code: io(fill(caught(READ), caught(WRITE)) + ROUTE), settings },
    { name: 'nobody waits for the write', code: io(fill(caught(READ), 'redis.setex(key, 9, value).catch(log);')) },
    {
      name: 'a catch that only keeps a promise from floating',
      code: io(fill(READ, 'redis.setex(key, 9, value).catch(log);')),
    },
    { name: 'code that needs Redis throughout is for strict', code: io(fill(READ, WRITE) + ROUTE) },
    { name: 'no request reaches it', code: io(fill(READ, WRITE)), settings },
    { name: 'the read has no other source', code: io(`const find = (key) => redis.get(key); ${ROUTE}`), settings },
    limited('the handler asks what it caught', refusing(`if (reason instanceof Error) return next(); ${REFUSE}`)),
    limited('a second limiter takes over', refusing(REFUSE), 'insuranceLimiter: inMemory'),
    limited('options out of sight may have one', refusing(REFUSE), '...shared'),
    limited('the handler refuses nobody', refusing('console.warn(reason);')),
  ],
  invalid: [
    { name: "one's own limiter refuses on any error", code: counting(REFUSE), errors: [{ messageId: 'ownLimiter' }] },
    { name: 'a helper counts and throws', code: viaHelper(''), errors: [{ messageId: 'ownLimiter' }] },
    { ...metered('a failure is answered with 429', REFUSE), errors: [{ messageId: 'limiterFailure' }] },
    { name: "the route's own handler reads", code: route(SERVE), errors: [{ messageId: 'read' }], settings },
    {
      name: 'one catch around both turns a failed read into an error page',
      code: route(`try { ${SERVE} } catch (error) { next(error); }`),
      errors: [{ messageId: 'read' }],
      settings,
    },
    { name: 'the write undoes the fallback', code: io(fill(caught(READ), WRITE)), errors: [{ messageId: 'write' }] },
    { name: 'only the write is caught', code: io(fill(READ, caught(WRITE))), errors: [{ messageId: 'read' }] },
    {
      name: 'a wrapper catches the read',
      code: io(
        `const read = (key) => redis.get(key).catch(() => null); ${fill(READ.replace('redis.get', 'read'), WRITE)}`,
      ),
      errors: [{ messageId: 'write' }],
    },
    { name: 'a request fails', code: io(fill(READ, WRITE) + ROUTE), settings, errors: [{ messageId: 'read' }] },
    ...[
      limited('every rejection is a 429', refusing(REFUSE)),
      limited('every rejection is thrown as a refusal', refusing('throw new TooManyRequestsException();')),
      limited('in a chain of promises', `limiter.consume(req.ip).then(() => next()).catch(() => { ${REFUSE} });`),
    ].map((each) => ({ ...each, errors: [{ messageId: 'limiter' }] })),
  ],
});
