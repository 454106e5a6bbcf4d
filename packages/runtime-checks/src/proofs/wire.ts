import { EventEmitter, once } from 'node:events';
import net from 'node:net';
import { splitRequests } from './requests.js';

export interface SentCommand {
  /** In lower case. */
  name: string;
  args: string[];
  /** Connections are numbered from 1, as they open. */
  connection: number;
}

/** A command's name in lower case, or a test. */
export type Match = string | ((command: SentCommand) => boolean);

interface Hook {
  when: 'before' | 'after';
  match: Match;
  run(): Promise<unknown>;
}

const HANDSHAKE = new Set(['auth', 'client', 'hello', 'info']);

const matches = (match: Match, command: SentCommand): boolean =>
  typeof match === 'string' ? command.name === match : match(command);

/**
 * A loopback relay between the code under proof and a real server. It counts what passes, and can hold a request
 * or a reply for as long as a proof needs, which makes a race happen the same way every time.
 */
export class Wire {
  /** What clients sent, without their handshakes. */
  commands: SentCommand[] = [];
  /** How often a client sent commands and then waited. A batch counts once. */
  roundTrips = 0;
  connections = 0;
  replyBytes = 0;
  /** While true, a new connection is dropped at once, as by a server that is down. */
  down = false;

  readonly #listener = net.createServer({ noDelay: true }, (client) => this.#relay(client));
  readonly #clients = new Set<net.Socket>();
  readonly #hooks = new Set<Hook>();
  readonly #events = new EventEmitter();

  private constructor(private readonly server: { host: string; port: number }) {}

  static async to(server: { host: string; port: number }): Promise<Wire> {
    const wire = new Wire(server);
    await once(wire.#listener.listen(0, '127.0.0.1'), 'listening');
    return wire;
  }

  get url(): string {
    return `redis://127.0.0.1:${(this.#listener.address() as net.AddressInfo).port}`;
  }

  count(match: Match): number {
    return this.commands.filter((command) => matches(match, command)).length;
  }

  /** Keeps the next matching command, with its batch, from the server until `action` is done. Resolves as that does. */
  before<T = void>(match: Match, action?: () => T | Promise<T>): Promise<T> {
    return this.#hook('before', match, action);
  }

  /** Lets the server run the next matching command, with its batch, and keeps the reply until `action` is done. */
  after<T = void>(match: Match, action?: () => T | Promise<T>): Promise<T> {
    return this.#hook('after', match, action);
  }

  /** Drops every connection. Resolves if as many come back. */
  async cut(): Promise<void> {
    const expected = this.connections + this.#clients.size;
    for (const client of this.#clients) client.destroy();
    while (this.connections < expected) await once(this.#events, 'connection');
  }

  /** Starts `call`, and cuts the line for good once the server has run the matching command. */
  async cutAfter(match: Match, call: () => Promise<unknown>): Promise<void> {
    const cut = this.after(match, () => {
      this.down = true;
      void this.cut();
    });
    await Promise.race([cut, call()]);
    if (!this.down) throw new Error('the call ended without sending the command to cut after');
  }

  async close(): Promise<void> {
    void this.cut();
    await once(this.#listener.close(), 'close');
  }

  #hook<T>(when: Hook['when'], match: Match, action?: () => T | Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#hooks.add({ when, match, run: () => (async () => (await action?.()) as T)().then(resolve, reject) });
    });
  }

  #take(when: Hook['when'], commands: SentCommand[]): Hook[] {
    const due = (hook: Hook): boolean => hook.when === when && commands.some((each) => matches(hook.match, each));
    return [...this.#hooks].filter((hook) => due(hook) && this.#hooks.delete(hook));
  }

  #relay(client: net.Socket): void {
    if (this.down) return void client.destroy();
    const connection = ++this.connections;
    const server = net.connect({ host: this.server.host, port: this.server.port, noDelay: true });
    this.#clients.add(client);
    this.#events.emit('connection');
    const toServer = inOrder(server);
    const toClient = inOrder(client);
    client.on('error', () => undefined).on('close', () => this.#clients.delete(client) && server.destroy());
    server.on('error', () => undefined).on('close', () => toClient(null, []));

    let unread: Buffer = Buffer.alloc(0);
    let greeted = false;
    let waiting = false;
    const onReply: Hook[] = [];
    client.on('data', (chunk: Buffer) => {
      const { requests, rest } = splitRequests(Buffer.concat([unread, chunk]));
      unread = rest;
      const commands = requests
        .map(([name = '', ...args]) => ({ name: name.toLowerCase(), args, connection }))
        .filter(({ name }) => (greeted ||= !HANDSHAKE.has(name)));
      this.commands.push(...commands);
      if (commands.length > 0 && !waiting) {
        this.roundTrips++;
        waiting = true;
      }
      onReply.push(...this.#take('after', commands));
      toServer(chunk, this.#take('before', commands));
    });
    server.on('data', (chunk: Buffer) => {
      waiting = false;
      if (greeted) this.replyBytes += chunk.length;
      toClient(chunk, onReply.splice(0));
    });
  }
}

/** Writes each chunk, or with null the end, after its hooks have run and after all chunks before it. */
function inOrder(socket: net.Socket): (chunk: Buffer | null, hooks: Hook[]) => void {
  let queue = Promise.resolve();
  return (chunk, hooks) => {
    queue = queue.then(async () => {
      for (const hook of hooks) await hook.run();
      if (chunk) socket.write(chunk);
      else socket.end();
    });
  };
}
