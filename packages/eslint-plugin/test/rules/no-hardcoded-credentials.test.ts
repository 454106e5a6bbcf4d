import { parse } from '@redislint/analysis';
import { expect, test } from 'vitest';
import { analyze, withoutSecrets } from '../../src/internal.js';
import { fileWith, finds, testRule } from '../rule-tester.js';

const SECRET = 'Zq81xKfe0PwA';
const code = (text: string) =>
  `import Redis, { Cluster } from 'ioredis'; import { createClient, createCluster } from 'redis';
  import { Redis as Upstash } from '@upstash/redis';\n${text.replaceAll('SECRET', SECRET)}`;
const remote = (password: string) => code(`new Redis({ host: 'db.shop.invalid', password: ${password} });`);

const leaks = [
  code(
    "const settings = { host: 'db.shop.invalid', login: 'SECRET' }; const { host, login } = settings; new Redis({ host, password: login });",
  ),
  code("function options() { return { host, password: 'SECRET' }; } new Redis(options());"),
  remote("'SECRET'"),
  remote('`SECRET`'),
  remote("process.env.PASS || process.env.OTHER ||\n 'SECRET'"),
  remote("mode === 'live' ? 'SECRET' : undefined"),
  remote("config.get<string>('PASS', 'SECRET')"),
  remote("(process.env['PASS'] as string) ?? 'SECRET'"),
  remote("'two words SECRET \\' quoted'"),
  code('new Redis(6379, process.env.HOST, { \'password\' : "SECRET" });'),
  code("const a: string = 'SECRET'; const b = a; new Redis({ host, password: b });"),
  code("let p; p = 'SECRET'; new Redis({ host, password: p });"),
  code(
    "const settings = { redis: { login: 'SECRET' } } as const; new Redis({ host, password: settings.redis.login });",
  ),
  code("const base = { host, password: 'SECRET' }; new Redis({ ...base, db: 1 });"),
  code("const { PASS: p = 'SECRET' } = process.env; new Redis({ host, password: p });"),
  code("class A { #key = 'SECRET'; client = new Redis({ host, password: this.#key }); }"),
  code("new Redis({ sentinels: [{ host: 's.shop.invalid' }], sentinelPassword: 'SECRET' });"),
  code("new Cluster([{ host: '10.0.0.1' }], { redisOptions: { password: 'SECRET' } });"),
  code("createClient({ password: 'SECRET', socket: { host: 'db.shop.invalid' } });"),
  code("new Redis('rediss://:SECRET@db.shop.invalid:6380/1');"),
  code("new Redis('redis://user:a/b@SECRET@db.shop.invalid');"),
  code("new Redis('redis://db.shop.invalid:6379?password=SECRET');"),
  code("const url = process.env.URL ?? 'redis://default:SECRET@db.shop.invalid'; createClient({ url });"),
  code("createCluster({ rootNodes: [{ url: 'redis://:SECRET@10.0.0.1' }] });"),
  code('new Redis(`redis://${user}:SECRET@${host}:${port}`);'),
  code("new Redis('redis://' + user + ':SECRET@' + host);"),
  code("const p = 'SECRET'; new Redis(`redis://:${encodeURIComponent(p)}@db.shop.invalid`);"),
  code("const p = 'SECRET'; new Redis('redis://:' + p + '@db.shop.invalid');"),
  code("const T = 'SECRET'; new Upstash({ url: 'https://eu.shop.invalid', token: T });"),
  code("await new Redis(process.env.URL).auth('SECRET');"),
  code("const p = 'SECRET'; await new Redis(process.env.URL).call('AUTH', 'app', p);"),
  code("await createClient({ url }).auth({ password: 'SECRET' });"),
];

testRule('no-hardcoded-credentials', {
  valid: [
    ...[
      'process.env.PASS',
      "process.env.PASS || ''",
      "process.env['REDIS_PASS']",
      "config.get('redis.pass')",
      "mode === 'live1234' ? a : b",
      'await vault.read("redis/login")',
      '`${prefix}-x1`',
      "'changeme'",
      "'password'",
      "'password123'",
      "'my-redis-secret'",
      "'YOUR_PASSWORD_HERE'",
      "'<password>'",
      "'${REDIS_PASS}'",
      "'xxxxxxxx'",
      "'********'",
      'undefined',
    ].map(remote),
    code("new Redis({ password: 'SECRET' });"),
    code("new Redis(6379, '127.0.0.1', { password: 'SECRET' });"),
    code("new Redis({ host: process.env.HOST || 'localhost', password: process.env.PASS || 'SECRET' });"),
    code("createClient({ password: 'SECRET', url: 'redis://localhost:6379' });"),
    code("new Redis(process.env.URL || 'redis://:SECRET@localhost:6379');"),
    code("new Redis('redis://:SECRET@[::1]:6379');"),
    code("new Redis('redis://db.shop.invalid:6379');"),
    code("new Redis('redis://user:password@db.shop.invalid');"),
    code('new Redis(`redis://:${process.env.PASS}@db.shop.invalid`);'),
    code("new Redis({ host, username: 'SECRET', keyPrefix: 'SECRET' });"),
    code("await new Redis().auth('SECRET');"),
    code("new Upstash({ url: 'https://eu.shop.invalid', token: 'token' });"),
    code("new Upstash({ url: 'http://localhost:8079', token: 'SECRET' });"),
    code("new Pool({ host, password: 'SECRET' });"),
  ],
  invalid: [
    ...leaks.map((text) => finds('inSource', text)),
    finds('inSource', code("import { config } from './config.js'; new Redis({ host, password: config.pass });"), {
      filename: fileWith({}, { 'config.ts': `export const config = { pass: '${SECRET}' };` }),
    }),
    finds('inSource', code("import { options } from './config.js'; new Redis(options);"), {
      filename: fileWith(
        {},
        { 'config.ts': `export const options = { host: 'db.shop.invalid', password: '${SECRET}' };` },
      ),
    }),
  ],
});

const alone = fileWith({});

test.each(leaks)('neither the finding nor the masked source shows the secret: %#', (text) => {
  expect(JSON.stringify(analyze(text, alone, {}))).not.toContain(SECRET);
  expect(withoutSecrets(parse(text, 'app.ts'))).not.toContain(SECRET);
});
