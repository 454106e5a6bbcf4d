import { parse } from '@redislint/analysis';
import { expect, test } from 'vitest';
import { credentialsIn } from '../src/credentials/credentials.js';
import { fileWith } from './rule-tester.js';

const IMPORTS = "import Redis, { Cluster } from 'ioredis'; import { createClient } from 'redis';\n";

/** Each credential as `kind text`. */
function found(source: string, file = 'app.ts') {
  const text = IMPORTS + source;
  return credentialsIn(parse(text, file)).map(({ kind, range }) => `${kind} ${text.slice(...range)}`);
}

test.each([
  ['an option', "new Redis({ host: 'db.invalid', password: 'plum' })"],
  ['a fallback', "new Redis({ password: process.env.A ?? config.get('B', 'plum') })"],
  ['a chain of constants', "const a = 'plum', b = { c: [a] }; const { c: [d] } = b; new Redis({ password: d })"],
  ['a later assignment', "const o = {}; o.password = 'plum'; new Redis(o)"],
  ['an enum', "enum A { B = 'plum', C = 'pear' } new Redis({ password: A.B })"],
  ['a static field', "class A { static b = 'plum'; static c = 'pear' } new Redis({ password: A.b })"],
  ["a helper's argument", "const open = (a, b) => new Redis({ host: a, password: b }); open('db', 'plum')"],
  ["a helper's options", "function f({ a, b }) { return new Redis({ password: b }) } f({ a: 'pear', b: 'plum' })"],
  ['two helpers', "const f = (a) => new Redis({ password: a }), g = (...b) => f(...b); g('plum')"],
  [
    "a constructor's argument",
    "class A { constructor(private b) {} c() { new Redis({ password: this.b }) } } new A('plum')",
  ],
  ['a subclass', "class A extends Redis { constructor() { super({ password: 'plum' }) } }"],
  ["one call's result", "const or = (a, b) => a ?? b; or(x, 'pear'); new Redis({ password: or(y, 'plum') })"],
  ['Buffer.from', "new Redis({ password: Buffer.from('plum', 'base64').toString('utf8') })"],
  ['a provider', "createClient({ credentialsProvider: { credentials: async () => ({ password: 'plum' }) } })"],
  ["a Cluster's options", "new Cluster([{ host: 'db', port: 1 }], { redisOptions: { password: 'plum' } })"],
  ["a queue's connection", "import { Queue } from 'bullmq'; new Queue('mail', { connection: { password: 'plum' } })"],
  ['a URL with no scheme', "new Redis('//:plum@db.invalid:6379/0')"],
  ['a hole in a URL', "const a = 'plum'; new Redis(`redis://:${encodeURIComponent(a)}@${host}:${port}`)"],
  ['a URL in pieces', "createClient({ url: 'redis://app:' + 'plum' + '@db.invalid' })"],
  ['a URL object', "const u = new URL(base); u.password = 'plum'; new Redis(u.toString())"],
  ['a dynamic import', "const { default: A } = await import('ioredis'); new A('//:plum@db')"],
  ['AUTH', "client.auth('plum', () => {})"],
  ['a raw AUTH', "client.sendCommand(['AUTH', 'plum'])"],
  ['AUTH in a pipeline', "client.pipeline([['auth', 'plum'], ['get', 'pear']])"],
  ['HELLO', "client.hello(3, 'AUTH', user, 'plum')"],
  ['CONFIG SET', "client.config('SET', 'requirepass', 'plum')"],
  ['configSet', "client.configSet('masterauth', 'plum')"],
])('a password is found through %s', (_, source) => {
  expect(found(source)).toEqual(['password plum']);
});

test.each([
  ['a quote', `new Redis("redis://:pl'um@db")`, ["password pl'um"]],
  ['what looks like a hole', "new Redis({ password: 'a${b' })", ['password a${b']],
  ['a slash and an @', "new Redis('redis://:1/p@m@db/2')", ['password 1/p@m']],
  ['digits', 'new Redis({ port: 6379, password: 1234 })', ['password 1234']],
  ['a key for TLS', 'new Redis({ tls: { key: `one\ntwo`, ca: "three" } })', ['key one\ntwo', 'other three']],
  ["another client's form of address", "new Redis('db:1,password=plum')", ['password plum', 'other ,password=plum']],
  ['what a function out of sight gets', "new Redis({ password: decrypt('plum') })", ['other plum']],
  ['an ACL rule', "client.call('ACL', 'SETUSER', name, '>plum')", ['other >plum']],
])('%s makes no difference', (_, source, expected) => {
  expect(found(source)).toEqual(expected);
});

test.each([
  ['addresses', "new Redis('rediss://db.invalid:6380/1'); new Redis('/run/redis.sock'); new Redis(6379, 'localhost')"],
  ['harmless options', "new Redis({ host: 'db', keyPrefix: 'app:', retryStrategy: (n) => n * 50 })"],
  ["a setting's name", "new Redis({ password: config.get('redis.login') ?? process.env['LOGIN'] })"],
  ['keys that are named like commands', "client.set('config', 'x'); client.get('auth')"],
  ['a command that is named like a helper', "const get = (a) => new Redis({ password: a }); client.get('user:1')"],
  ['a cycle', 'let a = b, b = a.c; const f = (x) => f(x.y); new Redis({ password: f(a) })'],
])('%s are no credentials', (_, source) => {
  expect(found(source)).toEqual([]);
});

test("an imported helper's argument is found, through a barrel and under another name", () => {
  const file = fileWith(
    {},
    {
      'index.ts': "export * from './login.js';",
      'login.ts': 'export const logIn = (client, label, word) => client.auth(word);',
      'store.ts': `${IMPORTS}export default class { constructor({ word }) { new Redis({ password: word }) } }`,
    },
  );
  const source = `import { logIn as enter } from './index.js'; import Store from './store.js';
    enter(client, 'pear', 'plum'); new Store({ label: 'pear', word: 'fig' });`;
  expect(found(source, file)).toEqual(['password plum', 'password fig']);
});

test('a factory that is out of sight may connect with any argument, unlike one in sight', () => {
  const file = fileWith(
    {},
    {
      'far.ts': "import { near } from './near.js'; export const far = (word) => near('a', word);",
      'near.ts': `${IMPORTS}import { far } from './far.js'; export const near = (label, password) => new Redis({ password });`,
    },
  );
  const source = `import { far } from './far.js'; import { near } from './near.js';
    const client = await far('plum'); client.keys('*'); near('pear').keys('*');`;
  expect(found(source, file)).toEqual(['other plum']);
});
