import { fileWith, testRule } from '../rule-tester.js';

const io = (code: string) => `import Redis from 'ioredis';\n${code}`;
const body = "{ const c = new Redis(); await c.get('a'); await c.quit(); }";
const reported = (code: string, trigger = 'request', more = {}) => ({
  code: io(code),
  errors: [{ messageId: 'perRequest', data: { trigger }, line: 2 }],
  ...more,
});
const factories = fileWith(
  {},
  {
    'db.ts': io(`export function open() { const c = new Redis(); c.on('error', log); return c; }
    let one; export function shared() { if (one) return one; const c = open(); one = c; return c; }
    const all = new Map(); export function named(n) { if (all.has(n)) return all.get(n); const c = open(); all.set(n, c); return c; }`),
  },
);

testRule('no-connection-per-request', {
  valid: [
    io(`export const handler = async (argv) => ${body};`),
    io(`export const loader = async ({ container }) => ${body};`),
    io("function limiter() { const c = new Redis(); return (req, res) => c.get('a'); } app.use('/a', limiter());"),
    io("export function healthPlugin(app) { const c = new Redis(); app.get('/health', () => c.ping()); }"),
    io('export function healthProbe() { const c = new Redis(); return () => c.ping(); }'),
    io(`async function checkHealth() ${body} await checkHealth();`),
    io('export const handler = withStore(() => new Redis());'),
    io('export function loop(c) { c = c ? c : new Redis(); c = [c]; }'),
    io("const c = new Redis(); app.get('/a', () => c.get('a'));"),
    io(`async function main() ${body} main();`),
    io(`export default async function loader({ container }) ${body}`),
    io("export function build(app) { const c = new Redis(); app.get('/a', () => c.get('a')); }"),
    io('class Service { constructor() { this.c = new Redis(); } onModuleInit() { this.d = this.c.duplicate(); } }'),
    io("let c; const get = () => (c ??= new Redis()); export const GET = () => get().get('a');"),
    io("export async function GET() { globalThis.c ||= new Redis(); return globalThis.c.get('a'); }"),
    io("const make = () => new Redis(); let c; export function GET() { if (!c) c = make(); return c.get('a'); }"),
    io('let p; export const GET = () => (p ??= (async () => { const c = new Redis(); await c.ping(); return c; })());'),
    io(
      "let on; function listen() { if (on) return; on = true; new Redis().on('message', log); } export const GET = () => listen();",
    ),
    io("export const GET = () => singleton('store', () => new Store(new Redis()));"),
    io('const pool = createPool({ create: () => new Redis() }); export const GET = () => pool.acquire();'),
    io('const all = new Map(); export function GET(req) { const c = new Redis(); all.set(req.tenant, c); }'),
    io(
      "export async function GET(req) { const c = new Redis(); await c.subscribe('a'); req.signal.onabort = () => c.quit(); }",
    ),
    io(
      "export async function GET() { const c = new Redis(); try { await c.blpop('a', 5); } finally { c.disconnect(); } }",
    ),
    io('export function GET() { const subscriber = new Redis(); return relay(subscriber); }'),
    io(`export async function waitUntilHealthy() ${body}`),
    io('export async function seed(name) { const c = new Redis(); await c.incr(`a:${name}`); }'),
    io(`const handlers = new Map(); handlers.get('a', async () => ${body});`),
    "import { Redis } from '@upstash/redis'; export const GET = () => Redis.fromEnv().get('a');",
    "import { createClient } from '@supabase/supabase-js'; export const GET = () => createClient(url, key).from('a');",
    "import { createClientPool } from 'redis'; export const GET = () => createClientPool().get('a');",
    'export const POST = async (req) => req.document.duplicate();',
    { code: "import { shared } from './db'; export const GET = () => shared().get('a');", filename: factories },
    { code: "import { named } from './db'; export const GET = () => named('a').get('a');", filename: factories },
    {
      code: "import { open } from './db'; const c = open(); export const GET = () => c.get('a');",
      filename: factories,
    },
  ],
  invalid: [
    reported(`app.on('GET', '/a', async () => ${body});`),
    reported(`api.get(ROUTES.a, async () => ${body});`),
    reported(`export const main: APIGatewayProxyHandler = async () => ${body};`),
    reported(`module.exports.hello = async (event, context) => ${body};`),
    reported(`export const action = async (args) => ${body};`),
    reported(`export const a = signedIn.mutation(async ({ ctx }) => ${body});`),
    reported(`export default { async fetch(request, env) ${body} };`),
    reported(
      'export async function using(work) { const c = new Redis(); try { return await work(c); } finally { c.quit(); } }',
      'call',
    ),
    reported("import '@trpc/server'; export const createContext = () => ({ store: new Redis() });"),
    reported(`@Controller('health') class A { @Get() async get() ${body} }`, 'health check'),
    reported(`app.get('/a', async (request) => ${body});`),
    reported(`router.use(async (ctx, next) => ${body});`),
    reported(`app.post('/a', guard, wrap(async (c) => ${body}));`),
    reported(`async function list() ${body} router.get('/a', list);`),
    reported(`fastify.route({ method: 'GET', url: '/a', async handler() ${body} });`),
    reported(`export async function list(req, res) ${body}`),
    reported(`class A { @Get() async list() { await this.load(); } private async load() ${body} }`),
    reported(`export const POST = withAuth(async () => ${body});`),
    reported(`export default async function api() ${body}`, 'request', {
      filename: fileWith({}).replace('app.ts', 'pages/api/a.ts'),
    }),
    reported(`export async function loader({ request }) ${body}`),
    reported(`export const r = router({ list: publicProcedure.input(s).query(async () => ${body}) });`),
    reported(`exports.handler = async (event) => ${body};`),
    reported(`new Worker('mail', async () => ${body});`, 'job'),
    reported(`class P extends WorkerHost { async process() ${body} }`, 'job'),
    reported(`class StoreHealthIndicator { async pingCheck() ${body} }`, 'health check'),
    reported("const open = () => new Redis();\nexport const GET = () => open().get('a');"),
    reported("const base = new Redis(); export const GET = () => base.duplicate().get('a');"),
    reported('app.use((req, res, next) => { req.store = new Redis(); next(); });'),
    reported('export async function load(id) { const c = new Redis(); return c.get(`a:${id}`); }', 'call'),
    reported("import { open } from './db'; export const GET = () => open().get('a');", 'request', {
      filename: factories,
    }),
    {
      code: io("export async function GET() { const c = new Redis(); await c.subscribe('a'); }"),
      errors: [{ messageId: 'leaked', line: 2, column: 41 }],
    },
  ],
});

const route = (work: string) => `app.get('/a', async (req, res) => { ${work} });`;
const CLOSED = 'try { await c.ping(); } finally { c.quit(); }';
const stores = {
  filename: fileWith(
    { bullmq: '^5.0.0' },
    {
      'stores.ts': io(`export class Eager { constructor() { this.c = new Redis(); } read() { return this.c.get('a'); } }
      export class Field { c = new Redis(); read() { return this.c.get('a'); } }
      export class Lazy { read() { this.c ??= new Redis(); return this.c.get('a'); } }
      export class Single { static c; read() { Single.c ??= new Redis(); return Single.c.get('a'); } }`),
    },
  ),
};
const using = (code: string) => `import { Eager, Field, Lazy, Single } from './stores.js'; ${code}`;
const queue = (connection: string) =>
  io(
    `import { Queue } from 'bullmq'; const redis = new Redis(); ${route(`await new Queue('a', { connection: ${connection} }).add('b', {});`)}`,
  );

testRule('no-connection-per-request', {
  valid: [
    {
      name: 'one instance serves all requests',
      code: using(`const store = new Lazy(); ${route('store.read();')}`),
      ...stores,
    },
    {
      name: 'the instance is remembered',
      code: using(`let store; ${route('(store ??= new Eager()).read();')}`),
      ...stores,
    },
    { name: 'all instances share a client', code: using(route('new Single().read();')), ...stores },
    { name: 'the request names the server', code: io(route(`const c = new Redis(req.body.url); ${CLOSED}`)) },
    {
      name: 'and hands it to a helper',
      code: io(
        `async function probe(host) { const c = new Redis({ host }); ${CLOSED} } ${route('await probe(req.query.host);')}`,
      ),
    },
    {
      name: 'the client is remembered before the await',
      code: io('let c; export async function get() { if (c) return c; c = new Redis(); await c.ping(); return c; }'),
    },
    {
      name: 'the promise is remembered',
      code: io(
        'let c, p; async function open() { if (c) return c; const made = new Redis(); await made.ping(); return (c = made); } export const get = () => (p ??= open());',
      ),
    },
    { name: 'a parent process starts its child', code: io(`process.on('message', async () => ${body});`) },
    { name: 'a queue on a shared client', code: queue('redis'), ...stores },
  ],
  invalid: [
    ...['Eager', 'Field', 'Lazy'].map((name) => ({
      name: `an instance of ${name} for each request`,
      code: using(route(`await new ${name}().read();`)),
      errors: [{ messageId: 'perInstance', data: { name, trigger: 'request' } }],
      ...stores,
    })),
    reported('@Injectable({ scope: Scope.REQUEST }) class Store { c = new Redis(); }', 'request', {
      name: 'a request-scoped provider',
    }),
    reported(`export async function warm() ${body}`, 'request', {
      name: 'a handler in another file calls it',
      filename: fileWith({}, { 'routes.ts': `import { warm } from './app.js'; ${route('await warm();')}` }),
    }),
    reported(route('new Redis(req.body.url).ping();'), 'request', { name: "the caller's server, never closed" }),
    reported(`export default { async fetch(request, env) { const c = new Redis(env.URL); ${CLOSED} } };`, 'request', {
      name: 'the environment names the server',
    }),
    {
      name: 'the client is remembered after an await',
      code: io(
        'let c; export async function get() { if (c) return c; const made = new Redis(); await made.ping(); c = made; return c; }',
      ),
      errors: [{ messageId: 'raced' }],
    },
    {
      name: 'a queue that connects by itself',
      code: queue('{ host }'),
      errors: [{ messageId: 'perRequest' }],
      ...stores,
    },
  ],
});
