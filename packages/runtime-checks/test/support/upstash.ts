import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { connectTo } from '../../src/server/connect.js';

type Command = unknown[];

/** Upstash's REST protocol on a loopback port, in front of a real Redis. */
export async function startUpstash(redisUrl: string) {
  const { hostname, port } = new URL(redisUrl);
  const redis = await connectTo({ host: hostname, port: Number(port) });
  /** The commands of each HTTP request. */
  const requests: Command[][] = [];

  // `call` would reshape the reply of a command that it knows by its lowercase name.
  const send = ([name, ...args]: Command) =>
    redis.callBuffer(
      String(name).toUpperCase(),
      args.map((arg) => (typeof arg === 'string' ? arg : JSON.stringify(arg))),
    );

  async function answer(request: http.IncomingMessage) {
    const encode = (reply: unknown): unknown => {
      if (Array.isArray(reply)) return reply.map(encode);
      if (!Buffer.isBuffer(reply)) return reply;
      const plain = request.headers['upstash-encoding'] !== 'base64' || reply.toString() === 'OK';
      return reply.toString(plain ? 'utf8' : 'base64');
    };
    const entry = (reply: unknown) => (reply instanceof Error ? { error: reply.message } : { result: encode(reply) });
    const settle = (command: Command) => send(command).catch((error: Error) => error);
    const body = await json(request);
    const commands = (request.url === '/' ? [body] : body) as Command[];
    requests.push(commands);
    if (request.url === '/') return entry(await settle(commands[0]));
    if (request.url === '/pipeline') return (await Promise.all(commands.map(settle))).map(entry);
    const outcome = (await Promise.all([['multi'], ...commands, ['exec']].map(settle))).at(-1);
    return Array.isArray(outcome) ? outcome.map(entry) : entry(outcome);
  }

  const server = http.createServer(async (request, response) => {
    const body = await answer(request);
    response.writeHead('error' in body ? 400 : 200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token: 'token',
    requests,
    async stop() {
      redis.disconnect();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
