import { io, nr, testRule, up } from '../rule-tester.js';

const setex = (key: string, ttl: number | string) => io(`await redis.setex(\`${key}:\${id}\`, ${ttl}, v);`);
const limiter = (ttl: string) =>
  io(
    `const WINDOW_SECONDS = 60; function hit() { const key = 'ratelimit:' + Math.floor(now / WINDOW_SECONDS); return redis.multi().incr(key).expire(key, ${ttl}); }`,
  );
const reported = (code: string) => ({ code, errors: [{ messageId: 'unusual', line: 2 }] });

testRule('ttl-range', {
  valid: [
    setex('cache:page', 600),
    setex('cache:page', 3600),
    setex('cache:page', 'ttl'),
    setex('session', 86_400),
    setex('session', 1800),
    setex('otp', 300),
    setex('cache:countries', 7 * 86_400),
    setex('refresh-token', 30 * 86_400),
    setex('order', 1),
    setex('lock:cache:page', 5),
    setex('otp:attempts', 86_400),
    setex('session:typing', 5),
    io('await redis.expire(`cache:${id}`, 1);'),
    limiter('WINDOW_SECONDS * 2'),
    // valid-ttl has this one.
    setex('cache:page', '5 * 60 * 1000'),
    { code: setex('cache:page', 86_400), settings: { redis: { keys: { 'cache:*': { ttl: '1d' } } } } },
  ],
  invalid: [
    {
      code: setex('cache:page', 30 * 86_400),
      errors: [
        {
          messageId: 'unusual',
          data: {
            key: 'cache:page:*',
            role: 'a cached response',
            usual: '5 to 15 minutes',
            ttl: '30 days',
            effect: 'readers get stale data for that long',
          },
        },
      ],
    },
    reported(setex('cache:page', 2)),
    reported(setex('session', 60)),
    reported(setex('sess', 365 * 86_400)),
    reported(setex('password-reset', 7 * 86_400)),
    reported(setex('countries', 30)),
    reported(nr('await redis.set(`otp:${phone}`, v, { PX: 86_400_000 });')),
    reported(up('await redis.set(sessionKey, v, { ex: 10 });')),
    reported(limiter('10')),
    reported(limiter('86400')),
  ],
});
