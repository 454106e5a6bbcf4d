import { addressOf, before, type Exports, wrap } from './hook.js';
import type { Argument, Call, Client, Command, Recorder } from './recorder.js';
import { clientFilesBelow, Locator, type Opener, openerBelow } from './stack.js';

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

/** Passes a command's first outcome on. A handler on its promise would hide an unhandled rejection from the program. */
class Reply {
  private command?: Command;
  private settled?: { outcome: unknown };

  constructor(
    private readonly recorder: Recorder,
    command: IoCommand,
  ) {
    const { resolve, reject } = command;
    command.resolve = (reply) => resolve.call(command, this.settle(reply));
    command.reject = (error) => reject.call(command, this.settle(error));
  }

  /** A closed client has rejected the command by now. */
  belongsTo(command: Command): void {
    this.command = command;
    if (this.settled) this.recorder.replied(command, this.settled.outcome);
  }

  private settle(outcome: unknown): unknown {
    if (this.command && !this.settled) this.recorder.replied(this.command, outcome);
    this.settled ??= { outcome };
    return outcome;
  }
}

/** Hooks for ioredis and iovalkey, by the module that each one needs. */
export function ioredisHooks(recorder: Recorder): Record<string, (exports: Exports) => void> {
  const { repeats } = recorder;
  const clients = new WeakMap<IoClient, Client>();
  /** Who constructed each client. Null for those that a Cluster or a Sentinel client made for itself. */
  const openers = new WeakMap<IoClient, Opener | null>();

  function clientOf(redis: IoClient): Client {
    let client = clients.get(redis);
    if (!client) {
      const { options, condition } = redis;
      const facts = {
        keyspace: `${redis.isCluster ? 'cluster' : addressOf(options)}/${condition?.select ?? options.db ?? 0}`,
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

    wrap(prototype, 'sendCommand', (original) => {
      const locator = new Locator(sendCommand);
      function sendCommand(this: IoClient, command: IoCommand, ...rest: unknown[]): unknown {
        if (command[SENT] === command.promise) return original.call(this, command, ...rest);
        command[SENT] = command.promise;
        const reply = new Reply(recorder, command);
        // The command goes out first, so that the stack is read while the server works.
        const result: unknown = original.call(this, command, ...rest);
        try {
          const client = clientOf(this);
          const name = command.name.toLowerCase();
          if (recorder.records(client, name, command.args)) {
            const call =
              command[CALL] ??
              repeats.assumed(name, command.args) ??
              repeats.called(locator.locate(), sendCommand, false);
            reply.belongsTo(recorder.sent(client, name, command.args, call));
          }
        } catch (error) {
          recorder.failed(error);
        }
        return result;
      }
      return sendCommand;
    });
  }

  function hookPipeline({ default: Pipeline }: Exports): void {
    before(recorder, Pipeline?.prototype, 'sendCommand', (pipeline: object, [command]: [IoCommand], locator) => {
      // Auto-pipelining marks its pipelines with symbols. To the program, their commands are single ones.
      const automatic = Object.getOwnPropertySymbols(pipeline).some(({ description }) => description === 'callbacks');
      command[CALL] ??= repeats.called(locator.locate(), locator.boundary, !automatic);
    });
  }

  return { 'built/Redis.js': hookClient, 'built/cluster/index.js': hookClient, 'built/Pipeline.js': hookPipeline };
}
