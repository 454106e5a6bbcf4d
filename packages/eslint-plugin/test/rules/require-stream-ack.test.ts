import { fileWith, finds, io, nr, testRule, up } from '../rule-tester.js';

const consumer = (rest: string, options = '') =>
  `export async function consume(handle) {
    const reply = await redis.xreadgroup('GROUP', 'g', 'c', ${options}'STREAMS', 'orders', '>');
    for (const [id, fields] of reply[0][1]) { ${rest} }
  }`;
const nrRead = (options: string) =>
  nr(
    `export async function f(options) { show(await redis.xReadGroup('g', 'c', { key: 'orders', id: '>' }, ${options})); }`,
  );
const helper = "const read = () => redis.xreadgroup('GROUP', 'g', 'c', 'STREAMS', 'orders', '>');";
const pending = (code: string) => finds('neverAcknowledged', code);

testRule('require-stream-ack', {
  valid: [
    io(consumer("await handle(fields); await redis.xack('orders', 'g', id);")),
    io(consumer('await handle(fields);', "'NOACK', ")),
    io(consumer('await handle(fields);', '...extra, ')),
    io(`${consumer('await handle(fields);')} export const done = (stream, id) => redis.xack(stream, 'g', id);`),
    io(consumer('await ackEntry(id);')),
    io(consumer("await redis.eval(\"redis.call('XACK', KEYS[1], 'g', ARGV[1])\", 1, 'orders', id);")),
    io(consumer('await handle(redis, id, fields);')),
    io(consumer('return { id, fields };')),
    io(consumer('yield [id, fields];').replace('function', 'function*')),
    `import { redis } from 'infra'; import { settle } from './settle.js'; ${consumer('await settle(id, fields);')}`,
    io("export const read = () => redis.xreadgroup('GROUP', 'g', 'c', 'STREAMS', 'orders', '>');"),
    io("show(await redis.xread('STREAMS', 'orders', '0'));"),
    nrRead('{ NOACK: true }'),
    nrRead('options'),
    up("show(await redis.xreadgroup('g', 'c', 'orders', '>', { NOACK: true }));"),
    io(`${helper} export const next = () => read();`),
    {
      name: 'another file acknowledges',
      code: io("use(await redis.xreadgroup('GROUP', 'g', 'c', 'STREAMS', 'orders', '>'));"),
      ...{
        filename: fileWith(
          { ioredis: '^5.0.0' },
          { 'done.ts': io("export const done = (id) => redis.xack('orders', 'g', id);") },
        ),
      },
    },
  ],
  invalid: [
    pending(io(`${helper} export async function run() { for (const entry of await read()) await handle(entry); }`)),
    pending(io(consumer('await handle(id, fields);'))),
    pending(io(consumer("await handle(fields); await redis.xdel('orders', id);"))),
    pending(io(consumer("await handle(fields); await redis.xack('refunds', 'g', id);"))),
    pending(io(consumer('await handle(fields); if (!id) return false; return reply.length;'))),
    pending(io(`import { settle } from './settle.js'; ${consumer('await settle(id, fields);')}`)),
    pending(`import { redis } from 'infra'; import { ship } from './ship.js'; ${consumer('await ship(fields);')}`),
    pending(nrRead('{ COUNT: 5, NOACK: false }')),
    pending(nr("show(await redis.sendCommand(['XREADGROUP', 'GROUP', 'g', 'c', 'STREAMS', ...streams]));")),
    pending(up("show(await redis.xreadgroup('g', 'c', 'orders', '>'));")),
    pending(io(consumer('await handle(fields); return { count: reply.length, failed: [] };'))),
  ],
});
