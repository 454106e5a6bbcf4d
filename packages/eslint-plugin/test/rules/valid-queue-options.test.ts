import { fileWith, finds, testRule } from '../rule-tester.js';

const filename = fileWith({ bullmq: '5.60.0', bull: '^4.16.0', ioredis: '^5.11.0' });
const old = fileWith({ bullmq: '^4.18.0', bull: '^3.29.0', ioredis: '^5.11.0' });
const IMPORTS = "import { Queue, Worker } from 'bullmq'; import Bull from 'bull'; import Redis from 'ioredis';\n";
const silent = (name: string, code: string, file = filename) => ({ name, code: IMPORTS + code, filename: file });
const found = (messageId: string, name: string, code: string) => finds(messageId, IMPORTS + code, { name, filename });

const worker = (connection: string) => `new Worker('mail', run, { connection: ${connection} });`;
const adding = (fn: string, options: string, defaults = '') =>
  `const feeds = new Queue('feeds', { connection, defaultJobOptions: { ${defaults} } });
  export async function ${fn}(id) { await feeds.add('a', {}, { ${options} }); }`;
const factory = (cases: string) => `new Bull('mail', { createClient(type) { switch (type) { ${cases} } } });`;

testRule('valid-queue-options', {
  valid: [
    ...[
      '1.5',
      'String(1.5)',
      '`${Date.now() / 1000}`',
      'String(parseFloat(id))',
      '(id * 0.5).toString()',
      'String(Math.random())',
    ].map((id) => silent(`${id} has a fraction`, adding('send', `jobId: ${id}`))),
    silent('a number passes the test for digits', adding('send', 'jobId: 42')),
    silent('a word before a number', adding('send', 'jobId: `at-${Date.now()}`')),
    silent('the limit is lifted', worker('new Redis(url, { maxRetriesPerRequest: null })')),
    silent(
      'a spread lifts the limit',
      `const base = { maxRetriesPerRequest: null }; ${worker('new Redis({ ...base })')}`,
    ),
    silent('a duplicate lifts the limit', worker('new Redis().duplicate({ maxRetriesPerRequest: null })')),
    silent('BullMQ makes the client', worker("{ host: 'queues' }")),
    silent("the client's options are out of sight", worker('new Redis(settings.redis)')),
    silent('a Cluster has no limit by default', worker('new Redis.Cluster([])')),
    silent('a producer may fail fast', "new Queue('mail', { connection: new Redis({ enableOfflineQueue: false }) });"),
    silent('a prefix that is switched off', "new Queue('mail', { connection: { keyPrefix: undefined } });"),
    silent('Bull reads keyPrefix', "new Bull('mail', { redis: { keyPrefix: 'app' } });"),
    silent('a lone queue may mean localhost', "new Queue('mail');"),
    silent('an old Worker needs no connection', "new Worker('mail', run);", old),
    silent(
      'both compute their prefix',
      "new Queue('a', { connection, prefix: tag('a') }); new Worker('a', run, { connection, prefix: tag('a') });",
    ),
    silent('the default prefix is spelled out', `new Queue('mail', { connection, prefix: 'bull' }); ${worker('c')}`),
    silent('other queues have another prefix', `new Queue('texts', { connection, prefix: 'app' }); ${worker('c')}`),
    silent(
      'one object serves both',
      "const all = { connection, concurrency: 5 }; new Queue('a', all); new Worker('a', run, all);",
    ),
    silent('an id of three parts', adding('send', 'jobId: `a:b:${id}`')),
    silent('an old version takes a colon', adding('send', 'jobId: `a:${id}`'), old),
    silent('a fixed id makes a job run once', adding('welcome', 'jobId: `welcome-${id}`')),
    silent('an id with the time', adding('refresh', 'jobId: `feed-${id}-${Date.now()}`')),
    silent(
      'finished jobs go at once',
      adding('refresh', 'jobId: `feed-${id}`', 'removeOnComplete: true, removeOnFail: { count: 0 }'),
    ),
    silent(
      'a sync on demand that keeps only failures',
      adding('syncUser', 'jobId: `user-${id}`', 'removeOnComplete: true'),
    ),
    silent('a repeated job', adding('refresh', "jobId: 'feeds', repeat: { every: 1000 }")),
    silent(
      'the old job is removed first',
      `const feeds = new Queue('feeds', { connection });
      export async function refresh(id) { await feeds.remove(\`f-\${id}\`); await feeds.add('a', {}, { jobId: \`f-\${id}\` }); }`,
    ),
    silent('the default case makes the rest', factory("case 'subscriber': return sub; default: return make();")),
    silent('Bull 3 takes any client', "new Bull('mail', { createClient: () => new Redis() });", old),
  ],
  invalid: [
    found('integerId', 'a fraction that is rounded', adding('send', 'jobId: String(Math.floor(Date.now() / 1000))')),
    found('integerId', 'a number that is printed', adding('send', 'jobId: String(Date.now())')),
    found('retryLimit', 'an address from a variable of any name', worker('new Redis(process.env.JOBS!)')),
    found('retryLimit', 'the default limit', worker('new Redis(process.env.REDIS_URL)')),
    found(
      'retryLimit',
      'one branch forgets',
      worker('url ? new Redis(url) : new Redis({ maxRetriesPerRequest: null })'),
    ),
    found(
      'retryLimit',
      "a factory overrides its caller's option",
      `const make = (options) => new Redis({ ...options, maxRetriesPerRequest: 3 }); ${worker('make({ maxRetriesPerRequest: null })')}`,
    ),
    found(
      'retryLimit',
      'a client that is kept in a declared global',
      `declare global { var redis: Redis | undefined; }
      const redis = globalThis.redis ?? new Redis(); globalThis.redis = redis; ${worker('redis')}`,
    ),
    found(
      'offlineQueue',
      'through a rest parameter and a promise',
      `const make = ({ port, ...rest }) => new Promise((resolve) => { const made = new Redis(port, rest); made.once('ready', () => resolve(made)); });
      ${worker('await make({ port: 1, enableOfflineQueue: false, maxRetriesPerRequest: null })')}`,
    ),
    found(
      'keyPrefix',
      'on a client',
      "new Queue('mail', { connection: new Redis({ keyPrefix: process.env.PREFIX }) });",
    ),
    found('noConnection', 'a Worker of version 5', "new Worker('mail', run, { concurrency: 2 });"),
    found('noConnection', 'a queue beside a worker with one', `new Queue('mail'); ${worker('c')}`),
    found(
      'prefix',
      "a factory gives the worker's",
      "const start = (name) => new Worker(name, run, { connection, prefix: `{${name}}` }); start('mail'); new Queue('mail', { connection });",
    ),
    found('ignored', "Bull's option for BullMQ", "new Queue('mail', { redis: { host } });"),
    found('ignored', "BullMQ's option for Bull", "new Bull('mail', { connection });"),
    found('ignored', "a job's option on the queue", "new Queue('mail', { connection, removeOnComplete: true });"),
    found('ignored', 'a misnamed option of a job', adding('send', 'retries: 3')),
    found('colonInName', 'a name', "new Queue('app:mail', { connection });"),
    found('colonInId', 'an id', adding('send', 'jobId: `user:${id}`')),
    found('integerId', 'digits', adding('send', "jobId: '42'")),
    found(
      'blockedId',
      'kept for a while',
      adding('refresh', 'jobId: `feed-${id}`', 'removeOnComplete: { age: 60 }, removeOnFail: true'),
    ),
    found('blockedId', 'failed jobs are kept', adding('hourly', 'jobId: `feed-${id}`', 'removeOnComplete: true')),
    found(
      'noBlockingClient',
      'the default case throws',
      factory("case 'subscriber': return sub; default: throw new Error();"),
    ),
    found('blockedId', 'a sync on demand', adding('syncUser', 'jobId: `user-${id}`')),
    found('createdClient', 'Bull 4 with default clients', "new Bull('mail', { createClient: () => new Redis() });"),
  ],
});
