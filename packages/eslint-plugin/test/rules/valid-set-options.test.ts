import { fileWith, io, nr, testRule, up } from '../rule-tester.js';

type Library = (code: string) => string;
const set = (library: Library, options: string) =>
  library(`const save = (k, v, ttl: number) => redis.set(k, v, ${options});`);
const respelled = (library: Library, messageId: string, from: string, to?: string) => ({
  code: set(library, from),
  errors: [{ messageId, line: 2, suggestions: to ? [{ messageId: 'suggestion', output: set(library, to) }] : [] }],
});
const stray = (code: string) => ({ code, errors: [{ messageId: 'stray', line: 2 }] });
const NESTED = "{ expiration: { type: 'PX', value: ttl }, condition: 'NX' }";

testRule('valid-set-options', {
  valid: [
    set(io, "'EX', ttl, 'NX'"),
    set(io, "'nx', 'px', ttl"),
    set(io, "'KEEPTTL', 'GET'"),
    set(io, 'mode, ttl'),
    set(io, '...options'),
    set(io, "'EX', ttl, (error) => log(error)"),
    set(nr, '{ EX: ttl, NX: true }'),
    set(nr, NESTED),
    set(nr, 'options'),
    set(nr, 'ttl ? { EX: ttl } : undefined'),
    set(up, '{ ex: ttl, nx: true }'),
    set(up, '{ keepTtl: true }'),
    nr("await redis.sendCommand(['SET', k, v, 'EX', '60']);"),
    io("await redis.hset(k, 'EX', rate);"),
    io("await redis.hset(k, 'size', { px: 5 });"),
    io("await redis.sadd(k, 'EX', 'PX');"),
    io('await redis.setnx(k, v, callback);'),
    { code: set(nr, "'EX', ttl"), filename: fileWith({ redis: '^3.1.0' }) },
    { code: set(nr, NESTED), filename: fileWith({}) },
    "export const save = (redis) => redis.set('a', 1, { ttl: 60 });",
    "import { LRUCache } from 'lru-cache'; new LRUCache().set('a', 1, { ttl: 60 });",
  ],
  invalid: [
    respelled(nr, 'ignored', "'EX', ttl, 'NX'", '{ EX: ttl, NX: true }'),
    respelled(nr, 'ignored', '{ ex: 60 }', '{ EX: 60 }'),
    respelled(nr, 'ignored', '{ EX: 60, nx: true }', '{ EX: 60, NX: true }'),
    respelled(nr, 'ignored', '{ ttl }', '{ EX: ttl }'),
    respelled(nr, 'ignored', '{ expiration: 60 }', '{ EX: 60 }'),
    respelled(nr, 'ignored', 'ttl', '{ EX: ttl }'),
    respelled(nr, 'ignored', '5 * 60 * 1000', '{ PX: 5 * 60 * 1000 }'),
    { ...respelled(nr, 'ignored', NESTED, '{ PX: ttl, NX: true }'), filename: fileWith({ redis: '^4.7.0' }) },
    respelled(up, 'ignored', '{ EX: ttl, NX: true }', '{ ex: ttl, nx: true }'),
    respelled(up, 'ignored', '{ KEEPTTL: true }', '{ keepTtl: true }'),
    respelled(up, 'rejected', "'EX', 60", '{ ex: 60 }'),
    respelled(io, 'rejected', '{ NX: true, EX: ttl }', "'EX', ttl, 'NX'"),
    respelled(io, 'rejected', "'NX', ttl", "'EX', ttl, 'NX'"),
    respelled(io, 'rejected', "60, 'NX'", "'EX', 60, 'NX'"),
    respelled(io, 'rejected', 'config.cacheTtl', "'EX', config.cacheTtl"),
    respelled(io, 'rejected', "'EX'"),
    respelled(io, 'rejected', "'EX', 'NX', 60"),
    respelled(io, 'rejected', "'NX', 'XX'"),
    respelled(io, 'rejected', "'EX', 1, 'PX', 2"),
    respelled(io, 'rejected', "'EXPIRE', 60"),
    respelled(io, 'rejected', '{ EX: 60, ...more }'),
    respelled(io, 'rejected', '{ EX: 60, NX: onlyNew }'),
    respelled(nr, 'ignored', "'EX', /* a minute */ 60"),
    stray(io("await redis.setnx(k, v, 'EX', 60);")),
    stray(nr('await redis.setNX(k, v, { EX: 60 });')),
    stray(io("await redis.setex(k, 60, v, 'NX');")),
    stray(io("await redis.hset(k, 'name', v, 'EX', 60);")),
    stray(nr('await redis.hSet(k, { name }, { EX: 60 });')),
    stray(up('await redis.incr(k, { ex: 60 });')),
  ],
});
