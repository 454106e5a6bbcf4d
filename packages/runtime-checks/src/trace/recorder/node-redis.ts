import { addressOf, before, type Exports, wrap } from './hook.js';
import type { Argument, Call, Client, Command, Recorder } from './recorder.js';
import { clientFilesBelow, Locator, type Opener, openerBelow } from './stack.js';

type Args = Argument[];

interface NodeClient {
  isOpen?: boolean;
  isPubSubActive?: boolean;
  options?: { socket?: { host?: string; port?: number; path?: string }; database?: number; keyPrefix?: Argument };
}

const SUBSCRIBE: Record<string, string> = { CHANNELS: 'subscribe', PATTERNS: 'psubscribe', SHARDED: 'ssubscribe' };

/**
 * Hooks for node-redis 4 to 6, by the module that each one needs. Every command ends in a connection's queue, but
 * pools, Clusters and batches put it there later, so the call is noted earlier, under the array of its arguments.
 */
export function nodeRedisHooks(recorder: Recorder): Record<string, (exports: Exports) => void> {
  const { repeats } = recorder;
  const calls = new WeakMap<Args, Call>();
  const clients = new WeakMap<object, Client>();
  const openers = new WeakMap<NodeClient, Opener>();
  const touched: { queue?: object } = {};

  function clientFor({ options }: NodeClient, shared: boolean): Client {
    const facts = {
      keyspace: `${addressOf(options?.socket)}/${options?.database ?? 0}`,
      keyPrefix: String(options?.keyPrefix ?? ''),
    };
    return recorder.client(facts, shared);
  }

  function callAt(locator: Locator, batched = false): Call {
    return repeats.called(locator.locate(), locator.boundary, batched);
  }

  /** A client's queue is private, but its `isPubSubActive` asks the queue. */
  function queueOf(client: NodeClient): object | undefined {
    touched.queue = undefined;
    void client.isPubSubActive;
    return touched.queue;
  }

  /** As for `check`, a connection's line is the one that makes the client. */
  function hookCreation(holder: object | undefined, name: string): void {
    wrap(
      holder,
      name,
      (original) =>
        function create(this: unknown, ...args: unknown[]): unknown {
          const client = original.apply(this, args) as NodeClient;
          recorder.guarded(() => openers.set(client, openerBelow(create)));
          return client;
        },
    );
  }

  function hookClient(Class: Exports[string]): void {
    const prototype = Class?.prototype;
    hookCreation(Class, 'create');
    hookCreation(prototype, 'duplicate');
    before(recorder, prototype, 'connect', (self: NodeClient, _, { boundary }) => {
      if (self.isOpen) return;
      const internal = clientFilesBelow(boundary).length > 0;
      const client = clientFor(self, internal);
      const queue = queueOf(self);
      if (queue) clients.set(queue, client);
      if (!internal) recorder.opened(client, openers.get(self) ?? openerBelow(boundary));
      openers.delete(self);
    });
  }

  function hookFacade(Class: Exports[string]): void {
    hookClient(Class);
    before(recorder, Class?.prototype, 'sendCommand', (_, parameters, locator) => {
      const args = parameters.find((parameter): parameter is Args => Array.isArray(parameter));
      if (args) calls.set(args, callAt(locator));
    });
  }

  function hookQueue({ default: Queue }: Exports): void {
    const prototype = Queue?.prototype;
    const getter = prototype && Object.getOwnPropertyDescriptor(prototype, 'isPubSubActive')?.get;
    if (getter) {
      Object.defineProperty(prototype, 'isPubSubActive', {
        get(this: object): unknown {
          touched.queue = this;
          return getter.call(this);
        },
      });
    }

    function send(queue: object, args: Args, locator: Locator, batched = false): Command | undefined {
      return recorder.guarded(() => {
        let client = clients.get(queue);
        if (!client) clients.set(queue, (client = clientFor({}, true)));
        const name = String(args[0]).toLowerCase();
        const rest = args.slice(1);
        if (!recorder.records(client, name, rest)) return undefined;
        return recorder.sent(
          client,
          name,
          rest,
          calls.get(args) ?? repeats.assumed(name, rest) ?? callAt(locator, batched),
        );
      });
    }

    // The program gets a new promise, so that a rejection which it ignores is still an unhandled one.
    function observed(command: Command | undefined, reply: Promise<unknown> | undefined): unknown {
      if (!command || !reply) return reply;
      return reply.then(
        (value) => {
          recorder.replied(command, value);
          return value;
        },
        (error: unknown) => {
          recorder.replied(command, error);
          throw error;
        },
      );
    }

    wrap(prototype, 'addCommand', (original) => {
      const locator = new Locator(addCommand);
      function addCommand(this: object, args: Args, options?: { chainId?: symbol }): unknown {
        return observed(send(this, args, locator, options?.chainId !== undefined), original.call(this, args, options));
      }
      return addCommand;
    });
    wrap(prototype, 'addBatch', (original) => {
      const locator = new Locator(addBatch);
      function addBatch(this: object, batch: { args: Args }[], ...rest: unknown[]): unknown {
        const replies = original.call(this, batch, ...rest) as Promise<unknown>[];
        return batch.map(({ args }, index) => observed(send(this, args, locator, true), replies[index]));
      }
      return addBatch;
    });
    wrap(prototype, 'subscribe', (original) => {
      const locator = new Locator(subscribe);
      function subscribe(this: object, type: string, ...rest: unknown[]): unknown {
        const reply = original.call(this, type, ...rest) as Promise<unknown> | undefined;
        return reply && observed(send(this, [SUBSCRIBE[type] ?? 'subscribe'], locator, true), reply);
      }
      return subscribe;
    });
  }

  /** From version 5 on, each command's method starts by pushing the command's name on a new parser. */
  function hookParser({ BasicCommandParser }: Exports): void {
    wrap(BasicCommandParser?.prototype, 'push', (original) => {
      const locator = new Locator(push);
      function push(this: { redisArgs: Args }, ...args: unknown[]): unknown {
        const { redisArgs } = this;
        try {
          if (redisArgs.length === 0 && !repeats.sampling)
            calls.set(redisArgs, repeats.called(locator.locate(), push, false));
        } catch (error) {
          recorder.failed(error);
        }
        return original.apply(this, args);
      }
      return push;
    });
  }

  return {
    'dist/lib/client/commands-queue.js': hookQueue,
    'dist/lib/client/index.js': (exports) => hookClient(exports.default),
    'dist/lib/client/pool.js': (exports) => hookFacade(exports.RedisClientPool),
    'dist/lib/cluster/index.js': (exports) => hookFacade(exports.default),
    'dist/lib/sentinel/index.js': (exports) => hookFacade(exports.default),
    'dist/lib/client/parser.js': hookParser,
    'dist/lib/multi-command.js': (exports) =>
      before(recorder, exports.default?.prototype, 'addCommand', (_, [args]: [Args], locator) => {
        calls.set(args, { ...(calls.get(args) ?? callAt(locator, true)), run: undefined, repeat: undefined });
      }),
  };
}
