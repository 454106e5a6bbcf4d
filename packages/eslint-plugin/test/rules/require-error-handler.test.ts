import { fileWith, finds, suggests, testRule } from '../rule-tester.js';

const code = (text: string) => `import { createClient, createClientPool, createCluster } from 'redis';\n${text}`;
const LISTENER = ".on('error', (error) => console.error('Redis connection error', error))";
const unheard = (text: string, made = 'createClient()', messageId = 'noListener') =>
  suggests(messageId, code(text), [made, made + LISTENER]);

const exported = [
  'export const c = await createClient().connect();',
  'const c = createClient(); c.connect().catch(log); module.exports = { c };',
  'let c; export async function get() { if (!c) { c = createClient(); await c.connect(); } return c; }',
  "export async function open() { const c = createClient(); await c.connect(); console.log('up', c); return { c }; }",
];

testRule('require-error-handler', {
  valid: [
    ...exported.map(code),
    code('class A extends Base { async init() { this.c = createClient(); this.listen(); await this.c.connect(); } }'),
    code("const bus = { c: createClient() }; bus.c.on('error', log); await bus.c.connect();"),
    code("const c = createClient(); c.on('error', log); await c.connect();"),
    code("const c = await createClient().on('ready', log).on('error', log).connect(); await c.get('a');"),
    code("const c = createClient(); await c.connect(); c.addListener('error', log);"),
    code("const c = createClient(); for (const name of ['error', 'end']) c.on(name, log); await c.connect();"),
    code(
      "const a = createClient(), b = a.duplicate(); for (const c of [a, b]) c.on('error', log); a.connect(); b.connect();",
    ),
    code("function watch(c) { c.on('error', log); } const c = createClient(); watch(c); await c.connect();"),
    code("import { watch } from './log.js'; const c = createClient(); watch(c); await c.connect();"),
    code('const client = createClient(); await client.connect(); new Store({ client });'),
    code("let c; if (many) c = createCluster({}); else c = createClient(); c.on('error', log); await c.connect();"),
    code("class A { c = createClient(); init() { this.c.on('error', log); return this.c.connect(); } }"),
    code(
      "class A { init() { this.c = createClient(); this.listen(); this.c.connect(); } listen() { const { c } = this; c.on('error', log); } }",
    ),
    code("const make = () => createClient(); const c = make(); c.on('error', log); await c.connect();"),
    code("createClient().connect().then((c) => c.on('error', log));"),
    code('export const c = createClient();'),
    code('export const make = () => createClient();'),
    code("const template = createClient(); await template.duplicate().on('error', log).connect();"),
    "import Redis from 'ioredis'; const c = new Redis(); await c.duplicate().get('a');",
    "import { Redis } from '@upstash/redis'; await Redis.fromEnv().get('a');",
    "import { createClient } from '@supabase/supabase-js'; await createClient().connect();",
    {
      code: "import { makeClient } from './db.js'; await makeClient().connect();",
      filename: fileWith({}, { 'db.ts': code("export const makeClient = () => createClient().on('error', log);") }),
    },
  ],
  invalid: [
    ...exported.map((text) => ({ ...unheard(text), settings: { redis: { preset: 'strict' } } })),
    unheard("const c = createClient(); c.on('connect', log); await c.connect();"),
    unheard("const c = createClient(); c.once('error', log); await c.connect();"),
    unheard('class A { private c: Client; async init() { this.c = createClient(); await this.c.connect(); } }'),
    unheard("const read = (c) => c.get('a'); const c = createClient(); await c.connect(); await read(c);"),
    unheard("const c = createClient(); process.on('error', log); await c.connect();"),
    { ...unheard('await createCluster({}).connect();', 'createCluster({})'), filename: fileWith({ redis: '^6.0.0' }) },
    unheard('await createClientPool({}).connect();', 'createClientPool({})'),
    unheard(
      "const a = createClient().on('error', log); const b = a.duplicate(); await b.connect();",
      'a.duplicate()',
      'duplicate',
    ),
  ],
});

const logging = (text: string) =>
  `import Redis from 'ioredis'; import { Worker } from 'bullmq'; import { logger } from './logger.js'; ${text}`;
const importedBy = (text: string) =>
  fileWith({ redis: '^5.0.0' }, { 'main.ts': `import { c } from './app.js'; ${text}` });
const CONNECTED = 'export const c = await createClient().connect();';

testRule('require-error-handler', {
  valid: [
    { name: "version 5's Cluster client gets over it", code: code('await createCluster({}).connect();') },
    { name: 'an importer listens', code: code(CONNECTED), filename: importedBy("c.on('error', log);") },
    { name: 'an ioredis client that is listened to', code: logging("new Redis().on('error', logger.error);") },
    {
      name: 'a subclass that listens to itself',
      code: logging("class Own extends Redis { constructor() { super(); this.on('error', log); } } new Own();"),
    },
    {
      name: 'a client that lives for one call',
      code: logging('async function probe() { const c = new Redis(); await c.ping(); await c.quit(); }'),
    },
    { name: 'a worker that is listened to', code: logging("const w = new Worker('mail', send); w.on('error', log);") },
  ],
  invalid: [
    { ...unheard(CONNECTED), name: 'no importer listens', filename: importedBy("c.get('a');") },
    finds('unlogged', logging("const c = new Redis(); c.get('a');"), { name: 'errors go past the logger' }),
    finds('unlogged', logging('class Own extends Redis { constructor() { super(); } } new Own();'), {
      name: 'a subclass',
    }),
    finds('unlogged', logging("new Worker('mail', send).on('failed', log);"), {
      name: 'a worker that hears only of failed jobs',
    }),
  ],
});
