import { fileWith, finds, testRule } from '../rule-tester.js';

const io = (code: string) => `import Redis from 'ioredis'; const OFF = { enableOfflineQueue: false }; ${code}`;
const nr = (code: string) => `import { createClient } from 'redis'; ${code}`;
const GETTER = 'let c; function get() { if (!c) c = new Redis(OFF); return c; }';
const READ = "export const read = () => c.get('a');";
const initing = (code: string) =>
  io(`let c; async function init() { const url = await secret(); c = new Redis(url); } ${code}`);

testRule('require-ready-client', {
  valid: [
    { name: 'the init function is awaited', code: initing("await init(); await c.get('a');") },
    { name: 'its promise is awaited later', code: initing("const ready = init(); await ready; await c.get('a');") },
    { name: 'the command is chained to it', code: initing("init().then(() => c.get('a'));") },
    {
      name: 'the command asks whether there is a client',
      code: initing("init(); await c?.get('a'); if (c) await c.get('a');"),
    },
    { name: 'commands come long after the init function', code: initing(`init(); ${READ}`) },
    {
      name: 'the client is set before anything is awaited',
      code: io("let c; async function init() { c = new Redis(); await c.ping(); } init(); await c.get('a');"),
    },
    {
      name: 'a duplicate that is connected',
      code: nr(
        `const c = createClient(); await c.connect(); const sub = c.duplicate(); await sub.connect(); await sub.subscribe('a', show);`,
      ),
    },
    {
      name: 'a duplicate that a helper may connect',
      code: nr(
        `const c = createClient(); await c.connect(); const sub = c.duplicate(); await start(sub); await sub.subscribe('a', show);`,
      ),
    },
    { name: 'the offline queue holds the command', code: io("const c = new Redis(); await c.get('a');") },
    { name: 'commands come later than the load', code: io(`const c = new Redis(OFF); ${READ}`) },
    { name: 'it waits for ready', code: io("const c = new Redis(OFF); await once(c, 'ready'); await c.get('a');") },
    { name: 'it sends from the listener', code: io("const c = new Redis(OFF); c.on('ready', () => c.get('a'));") },
    {
      name: 'it waits for connect',
      code: io("const c = new Redis({ ...OFF, lazyConnect: true }); await c.connect(); await c.get('a');"),
    },
    {
      name: 'the getter is called as the file loads',
      code: io(`${GETTER} get(); export const read = () => get().get('a');`),
    },
    {
      name: 'the code looks at the status',
      code: io(
        `${GETTER} export const read = () => get().status === 'ready' && get().get('a');`.replaceAll(
          'get()',
          'getClient()',
        ),
      ),
    },
    {
      name: 'node-redis queues behind a connect that is not awaited',
      code: nr("const c = createClient(); c.connect(); await c.get('a');"),
    },
    {
      name: 'another function connects',
      code: nr(`const c = createClient(); export const start = () => c.connect(); ${READ}`),
    },
    { name: 'whoever imports it may connect', code: nr(`export const c = createClient(); ${READ}`) },
    { name: 'a helper out of sight may connect', code: nr(`const c = createClient(); manage(c); ${READ}`) },
    {
      name: 'node-redis 3 connects by itself',
      code: nr(`const c = createClient(); ${READ}`),
      filename: fileWith({ redis: '^3.1.0' }),
    },
    {
      name: 'the promise is awaited',
      code: nr("const p = createClient().connect(); export const read = async () => (await p).get('a');"),
    },
    { name: 'the promise is chained', code: nr("createClient().connect().then((c) => c.get('a'));") },
  ],
  invalid: [
    finds('beforeInit', initing("init(); await c.get('a');"), { name: 'nothing waits for the init function' }),
    finds(
      'beforeInit',
      nr("let c; async function init() { c = await createClient().connect(); } void init(); await c.get('a');"),
      { name: 'the variable is set only once it has connected' },
    ),
    {
      name: 'only the original of a duplicate is connected',
      code: nr(
        `const c = createClient(); await c.connect(); const sub = c.duplicate();  await sub.subscribe('a', show);`,
      ),
      errors: [{ messageId: 'neverConnected' }],
    },
    finds('noQueue', io("const c = new Redis(OFF); await c.get('a');"), { name: 'straight after it is made' }),
    finds('noQueue', io(`${GETTER} export const read = () => get().get('a');`), { name: "a getter's first caller" }),
    finds('noQueue', io(`const c = new Redis({ ...OFF, lazyConnect: true }); ${READ}`), {
      name: 'lazy, and never connected',
    }),
    finds('noQueue', nr("const c = createClient({ disableOfflineQueue: true }); c.connect(); await c.get('a');"), {
      name: 'connect is not awaited',
    }),
    finds('neverConnected', nr(`const c = createClient(); ${READ}`), { name: 'as node-redis 3 was used' }),
    finds('neverConnected', nr('export const c = createClient();'), {
      name: 'no importer connects',
      filename: fileWith({ redis: '^5.0.0' }, { 'main.ts': `import { c } from './app.js'; ${READ}` }),
    }),
    finds(
      'noQueue',
      io(
        "const open = ({ port, ...rest }) => new Redis(port, rest); const c = open({ port, ...OFF }); await c.get('a');",
      ),
      { name: 'through the rest of an object' },
    ),
    finds('beforeConnect', nr('const c = createClient(); await c.select(1); await c.connect();'), {
      name: 'in the wrong order',
    }),
    finds('promise', nr(`const c = createClient().connect(); ${READ}`), { name: "connect's promise" }),
    finds('promise', io("async function open() { return new Redis(); } export const read = () => open().get('a');"), {
      name: "an async getter's promise",
    }),
  ],
});
