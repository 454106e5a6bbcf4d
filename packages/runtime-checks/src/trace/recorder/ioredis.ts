import { addressOf, before, type Exports } from './hook.js';
import type { Argument, Call, Client, Recorder } from './recorder.js';
import { clientFilesBelow, type Locator, type Opener, openerBelow } from './stack.js';

const CALL = Symbol('redislint.call');
const SENT = Symbol('redislint.sent');

interface IoCommand {
  name: string;
  args: Argument[];
  promise: unknown;
  resolve(reply: unknown): unknown;
  reject(error: unknown): unknown;
  [CALL]?: Call;
  /** Its promise when it was recorded. The offline queue sends a command twice; a retry gets a new promise. */
  [SENT]?: unknown;
}

interface IoClient {
  status: string;
  isCluster: boolean;
  options: { host?: string; port?: number; path?: string; db?: number; keyPrefix?: Argument };
  condition?: { select?: number } | null;
}

/** Hooks for ioredis and iovalkey, by the module that each one needs. */
export function ioredisHooks(recorder: Recorder): Record<string, (exports: Exports) => void> {
  const clients = new WeakMap<IoClient, Client>();
  /** Who constructed each client. Null for those that a Cluster or a Sentinel client made for itself. */
  const openers = new WeakMap<IoClient, Opener | null>();

  function clientOf(redis: IoClient): Client {
    let client = clients.get(redis);
    if (!client) {
      const { options, condition } = redis;
      const facts = {
        address: redis.isCluster ? 'cluster' : addressOf(options),
        database: String(condition?.select ?? options.db ?? 0),
        keyPrefix: String(options.keyPrefix ?? ''),
      };
      clients.set(redis, (client = recorder.client(facts, openers.get(redis) === null)));
    }
    return client;
  }

  function hookClient({ default: Class }: Exports): void {
    const prototype = Class?.prototype;
    if (!prototype || !('defineCommand' in prototype)) return;

    // The constructor calls this, even where `lazyConnect` puts the connection off.
    before(recorder, prototype, 'parseOptions', (redis: IoClient, _, { boundary }) => {
      const internal = clientFilesBelow(boundary).some((file) => !file.endsWith('Redis.js'));
      openers.set(redis, internal ? null : openerBelow(boundary));
    });

    before(recorder, prototype, 'connect', (redis: IoClient, _, { boundary }) => {
      // A client that is being constructed has no other status. One that reconnects is no new connection.
      if (!/^(wait|end|undefined)$/.test(String(redis.status)) || openers.get(redis) === null) return;
      recorder.opened(clientOf(redis), openers.get(redis) ?? openerBelow(boundary));
      openers.delete(redis);
    });

    before(recorder, prototype, 'sendCommand', (redis: IoClient, [command]: [IoCommand], locator: Locator) => {
      if (command[SENT] === command.promise) return;
      command[SENT] = command.promise;
      const call = (): Call => command[CALL] ?? recorder.called(locator);
      const sent = recorder.sent(clientOf(redis), command.name, command.args, call);
      if (!sent) return;

      // A handler on the promise would hide an unhandled rejection from the program.
      let pending = true;
      const observed = (settle: (outcome: unknown) => unknown) => (outcome: unknown) => {
        if (pending) recorder.replied(sent, outcome);
        pending = false;
        return settle.call(command, outcome);
      };
      command.resolve = observed(command.resolve);
      command.reject = observed(command.reject);
    });
  }

  function hookPipeline({ default: Pipeline }: Exports): void {
    before(recorder, Pipeline?.prototype, 'sendCommand', (pipeline: object, [command]: [IoCommand], locator) => {
      // Auto-pipelining marks its pipelines with symbols. To the program, their commands are single ones.
      const automatic = Object.getOwnPropertySymbols(pipeline).some(({ description }) => description === 'callbacks');
      command[CALL] ??= recorder.called(locator, !automatic);
    });
  }

  return { 'built/Redis.js': hookClient, 'built/cluster/index.js': hookClient, 'built/Pipeline.js': hookPipeline };
}
