import { fileWith, finds, testRule } from '../rule-tester.js';

const io = (code: string) => `import Redis, { Cluster } from 'ioredis'; ${code}`;
const nr = (options: string) => `import { createClient } from 'redis'; createClient(${options});`;
const upstash = (url: string) =>
  `import { Redis } from '@upstash/redis'; new Redis({ url: process.env.${url}, token: process.env.KV_TOKEN });`;
const queueBeside = (options: string) =>
  io(`import { Queue } from 'bullmq'; new Redis({ host: config.get('REDIS_HOST'), password: config.get('REDIS_PASSWORD') });
    new Queue('mail', { connection: { ${options} } });`);
const PARTS = {
  tls: "tls: url.protocol === 'rediss:' ? {} : undefined",
  db: 'db: Number(url.pathname.slice(1))',
  password: 'password: decodeURIComponent(url.password)',
};
const split = (parts: object, from = 'process.env.REDIS_URL') =>
  io(
    `const url = new URL(${from}); new Redis({ host: url.hostname, port: url.port, ${Object.values({
      ...PARTS,
      ...parts,
    })
      .filter(Boolean)
      .join()} });`,
  );
const loses = (lost: string, parts: object) => ({
  name: `a URL that loses ${lost}`,
  code: split(parts),
  errors: [{ messageId: 'urlParts', data: { lost } }],
});
const HOST = 'host: process.env.REDIS_HOST';
const besidePassword = (code: string) => io(`new Redis({ ${HOST}, password }); ${code};`);
const cut = (options: string) =>
  io(`const [login, address] = process.env.REDIS_URL.split('://')[1].split('@');
  const password = login.split(':')[1], [host, port] = address.split(':'); new Redis({ host, port, ${options} });`);
const prefixed = (test: string, client: string) =>
  io(
    `export function open({ url, host, role, keyPrefix }) { if (${test}) return ${client}; return new Redis({ host, keyPrefix }); }`,
  );

testRule('valid-client-options', {
  valid: [
    {
      name: "a scheme is cut from the host's own setting",
      code: io("new Redis({ host: process.env.REDIS_HOST.replace('redis://', '').split(':')[0] });"),
    },
    { name: 'the password is kept apart from a split address', code: cut('password: process.env.TOKEN') },
    ...['process.env.REDIS_URL', 'address', "'redis://:secret@cache'"].map((url) => ({
      name: `${url} may have the password`,
      code: besidePassword(`new Redis(${url}, { ${HOST} })`),
    })),
    {
      name: "a URL in a queue's client",
      code: besidePassword(
        `import { Queue } from 'bullmq'; new Queue('a', { connection: new Redis(url, { ${HOST} }) })`,
      ),
    },
    {
      name: "a URL beside node-redis's host",
      code: nr(`{ socket: { ${HOST} }, password }); createClient({ url, socket: { ${HOST} } }`),
    },
    {
      name: 'a host and port that are no URL',
      code: io("const [host, port] = process.env.REDIS_URL.split(':'); new Redis({ host, port });"),
    },
    { name: 'every part of a split URL is carried over', code: cut('password: decodeURIComponent(password), db, tls') },
    { name: 'options out of sight may have the rest of a split URL', code: cut('...settings') },
    {
      name: 'only a plain URL is split',
      code: io(
        "if (!url.includes('@')) { const [host] = url.replace('redis://', '').split(':'); new Redis({ host }); }",
      ),
    },
    { name: 'both branches have the prefix', code: prefixed('url', 'new Redis(url, { keyPrefix })') },
    { name: 'a branch for no prefix', code: prefixed('url && !keyPrefix', 'new Redis(url)') },
    { name: 'a branch for another use', code: prefixed("role === 'subscriber'", 'new Redis(url)') },
    {
      name: 'a Cluster has the prefix for its nodes',
      code: prefixed('isCluster', 'new Cluster(nodes, { redisOptions: { keyPrefix } })'),
    },
    { name: 'a queue on another port', code: queueBeside("host: config.get('REDIS_HOST'), port: 6380") },
    { name: 'a queue whose URL may have the password', code: queueBeside("host: config.get('REDIS_HOST'), url") },
    {
      name: 'only production has TLS',
      code: io(
        `function open() { if (isProduction) return new Redis({ ${HOST}, tls: {} }); return new Redis({ ${HOST} }); }`,
      ),
    },
    {
      name: "a setting chooses a queue's TLS",
      code: io(
        `import { Queue } from 'bullmq'; new Queue('mail', { connection: useTls ? { ${HOST}, tls: {} } : { ${HOST} } });`,
      ),
    },
    { name: "a queue with its sibling's password", code: queueBeside("host: config.get('REDIS_HOST'), password") },
    { name: 'a queue on another host', code: queueBeside("host: config.get('QUEUE_REDIS_HOST')") },
    { name: "ioredis's own options", code: io('new Redis({ host, db: 1, tls: {} });') },
    { name: 'a url beside the host does no harm', code: io('new Redis({ url, host });') },
    { name: 'nor beside the same URL as an argument', code: io('new Redis(url, { url });') },
    { name: 'a spread may have the host', code: io('new Redis({ url, ...rest });') },
    { name: "node-redis's own options", code: nr('{ socket: { host, port, tls: true }, database: 1 }') },
    { name: 'node-redis 3 reads host', code: nr('{ host }'), filename: fileWith({ redis: '^3.1.0' }) },
    { name: 'an unknown version may be 3', code: nr('{ host }'), filename: fileWith({}) },
    { name: 'a setting that may be an object', code: nr('config.redis') },
    { name: "a Cluster's options in their place", code: io('new Cluster(nodes, { redisOptions: { password } });') },
    { name: 'the URL in its place', code: upstash('KV_URL') },
    { name: 'every part of the URL is carried over', code: split({}) },
    { name: 'the database is set apart from the URL', code: split({ db: 'db: 2' }) },
    { name: "another service's URL", code: split({ tls: '' }, 'process.env.SMTP_URL').replace('new Redis', 'mailer') },
    { name: 'the host is only logged', code: io('console.log(new URL(process.env.REDIS_URL).hostname);') },
    {
      name: 'clients of two servers',
      code: io(`new Redis({ ${HOST}, tls: {} }); new Redis({ host: process.env.QUEUE_HOST });`),
    },
    { name: 'clients of two databases', code: io(`new Redis({ ${HOST}, db: 1 }); new Redis({ ${HOST} });`) },
    {
      name: 'it sends AUTH itself',
      code: io(`new Redis({ ${HOST}, password }); new Redis({ ${HOST} }).auth(password);`),
    },
    { name: 'the branch has no URL', code: io('function open(url) { return url ? new Redis(url) : new Redis(); }') },
    {
      name: 'both branches pass the options on',
      code: io('function open(options) { return a ? new Redis(a, options) : new Redis({ host, ...options }); }'),
    },
    { name: 'the variable is compared', code: io("const tls = process.env.REDIS_TLS === 'true' || false;") },
  ],
  invalid: [
    finds('omitted', besidePassword(`new Redis(port, { ${HOST} })`), { name: 'a port holds no password' }),
    finds(
      'urlParts',
      io("const [host, port] = process.env.REDIS_URL.replace('redis://', '').split(':'); new Redis({ host, port });"),
      { name: 'a URL that is split into host and port' },
    ),
    {
      name: 'a password that is split off and not decoded',
      code: cut('password, db, tls'),
      errors: [{ messageId: 'urlParts', data: { lost: "the decoding of its password's special characters" } }],
    },
    finds('dropped', prefixed('url', 'new Redis(url)'), { name: 'a prefix on one branch' }),
    {
      name: "a client without its queue's password",
      code: io(
        "import { Queue } from 'bullmq'; new Redis({ host: env.REDIS_HOST }); new Queue('mail', { connection: { host: config.get('REDIS_HOST'), password } });",
      ),
      errors: [{ messageId: 'omitted' }],
    },
    {
      name: 'the branch for Sentinel has no password',
      code: io(
        "export const make = () => (sentinels ? new Redis({ sentinels, name: 'main' }) : new Redis({ host, password }));",
      ),
      errors: [{ messageId: 'dropped' }],
    },
    {
      name: "a queue without its sibling's password",
      code: queueBeside('host: process.env.REDIS_HOST'),
      errors: [{ messageId: 'omitted' }],
    },
    finds('urlParts', split({ tls: '' }, 'process.env.CACHE_URL'), { name: 'a URL of any name that goes to a client' }),
    finds('ignored', io('new Redis({ url: process.env.REDIS_URL });'), { name: "node-redis's url for ioredis" }),
    finds('ignored', io('const base = { database: 2 }; new Redis({ host, ...base });'), { name: 'through a spread' }),
    finds('ignored', io('class Own extends Redis { constructor() { super({ host, ssl: true }); } }'), {
      name: 'in a subclass',
    }),
    finds('ignored', io('new Cluster(nodes, { password });'), { name: "a node's option at the top of a Cluster's" }),
    finds('ignored', nr('{ host, port }'), { name: "node-redis 3's host" }),
    finds('urlIgnored', nr('process.env.REDIS_URL'), { name: "node-redis 3's URL argument" }),
    finds('secretAsAddress', upstash('KV_TOKEN'), { name: 'the token as the URL' }),
    loses('the TLS of `rediss://`', { tls: '' }),
    loses('its database number', { db: '' }),
    loses('its password', { password: '' }),
    loses("the decoding of its password's special characters", { password: 'password: url.password' }),
    finds('omitted', io(`new Redis({ ${HOST}, tls: {} }); new Redis({ ${HOST} });`), { name: 'a sibling has TLS' }),
    finds('omitted', io(`const settings = { ${HOST}, db: 3 }; new Redis({ host: settings.host });`), {
      name: 'copied field by field',
    }),
    finds('dropped', io('function open(options) { return a ? new Redis(a) : new Redis({ host, ...options }); }'), {
      name: 'options on one branch',
    }),
    finds(
      'dropped',
      io(
        "function open(url) { if (url.startsWith('unix:')) return new Redis({ path: url.slice(5) }); return new Redis(DEFAULT); }",
      ),
      { name: 'an address on one branch' },
    ),
    finds('textAsSwitch', 'export const tls = process.env.REDIS_TLS || false;', {
      name: 'text with a boolean default',
    }),
    finds('textAsSwitch', io('const many = Boolean(process.env.REDIS_CLUSTER_ENABLED);'), {
      name: 'text made a boolean',
    }),
  ],
});
