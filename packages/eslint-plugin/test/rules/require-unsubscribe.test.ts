import { fileWith, finds, io, nr, testRule, up } from '../rule-tester.js';

const route = (body: string) =>
  `app.get('/a/:id', async (req, res) => { const channel = 'a:' + req.params.id; ${body} });`;

testRule('require-unsubscribe', {
  valid: [
    io("await redis.subscribe('news'); redis.on('message', show);"),
    io(route("await redis.subscribe(channel); req.on('close', () => redis.unsubscribe(channel));")),
    io(route("await redis.subscribe(channel); req.on('close', () => redis.unsubscribe());")),
    io(route("await redis.psubscribe(channel); req.on('close', () => redis.punsubscribe(channel));")),
    io(`${route('await redis.subscribe(channel);')} export const leave = (name) => redis.unsubscribe(name);`),
    io(route("await redis.subscribe(channel); req.on('close', () => cleanup(channel));")),
    io(route('await redis.subscribe(channel); track(redis, req);')),
    io(route("await redis.subscribe('news');")),
    io(
      route(
        "const own = redis.duplicate(); await own.subscribe(channel); own.on('message', show); req.on('close', () => own.quit());",
      ),
    ),
    io(route('const own = redis.duplicate(); await own.subscribe(channel);')),
    io(route("redis.on('message', send); req.on('close', () => redis.off('message', send));")),
    io(route("redis.once('message', send);")),
    nr(`let started; ${route("if (!started) { started = true; await redis.subscribe('news', (m) => show(m)); }")}`),
    nr(`function show() {} ${route("await redis.subscribe('news', show);")}`),
    nr('export const on = (channel, listener) => redis.subscribe(channel, listener);'),
    nr('export const listen = (serverId) => redis.subscribe(`inbox:${serverId}`, show);'),
    nr('export const init = (id) => redis.subscribe(`inbox:${id}`, show);'),
    up(route("const feed = redis.subscribe(channel); req.on('close', () => feed.unsubscribe());")),
    route('store.subscribe(channel, show);'),
    io(route("await redis.subscribe(channel); const cleanup = () => redis.quit(); req.on('close', () => cleanup());")),
  ],
  invalid: [
    finds(
      'neverEnded',
      io(route("await redis.subscribe(channel); const cleanup = () => res.end(); req.on('close', () => cleanup());")),
    ),
    finds('neverEnded', io('export const follow = (chatId) => redis.subscribe(chatId);')),
    finds('neverEnded', io(route("await redis.subscribe(channel); redis.on('message', send);"))),
    finds(
      'neverEnded',
      io(route("await redis.psubscribe(channel); req.on('close', () => redis.unsubscribe(channel));")),
    ),
    finds(
      'neverEnded',
      io(`${route('await redis.subscribe(channel);')} const stop = () => redis.unsubscribe('other');`),
    ),
    finds('neverEnded', io(`${route('await redis.subscribe(channel);')} process.on('SIGTERM', () => redis.quit());`)),
    finds('neverEnded', nr("wss.on('connection', (socket) => { redis.subscribe('news', (m) => socket.send(m)); });")),
    finds(
      'neverEnded',
      nr(`const follow = (name, res) => redis.subscribe(name, res.write); ${route('follow(channel, res);')}`),
    ),
    finds(
      'neverEnded',
      nr(
        'export function result(jobId) { return new Promise((done) => { redis.subscribe(`result:${jobId}`, done); }); }',
      ),
    ),
    finds('neverEnded', up(route("redis.subscribe('news').on('message', send);"))),
    finds('listenerStays', io(route("await redis.subscribe('news'); redis.on('message', (_, m) => res.write(m));"))),
    finds(
      'listenerStays',
      io(
        route(
          "redis.subscribe(channel); redis.on('message', send); req.on('close', () => redis.unsubscribe(channel));",
        ),
      ),
    ),
  ],
});

const FOLLOWS = `import { bus } from './bus.js'; ${route('bus.follow(channel);')}`;
const busWith = (more: string) =>
  fileWith(
    { ioredis: '^5.0.0' },
    {
      'bus.ts':
        io(`class Bus { known = new Set(); follow(channel) { if (this.known.has(channel)) return; this.known.add(channel); redis.subscribe(channel); } ${more} }
    export const bus = new Bus();`),
    },
  );

testRule('require-unsubscribe', {
  valid: [
    {
      name: "the wrapper's class can end it",
      code: FOLLOWS,
      filename: busWith('leave(channel) { redis.unsubscribe(channel); }'),
    },
  ],
  invalid: [
    finds('neverEnded', FOLLOWS, {
      name: 'a wrapper in another file subscribes once for each channel',
      filename: busWith(''),
    }),
  ],
});
