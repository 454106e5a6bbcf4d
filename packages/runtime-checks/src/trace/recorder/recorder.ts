import type { Site, Stack } from '../site.js';
import { type Chain, type Repeat, Repeats, type Run } from './repeats.js';
import type { Opener } from './stack.js';

export type Argument = string | Buffer;

/** What the program holds as a client: one connection, a pool or a Cluster. */
export interface Client {
  /** Unique within its thread. All connections that pools and Clusters make for themselves share 0. */
  id: number;
  /** `ADDRESS/DATABASE`. */
  keyspace: string;
  keyPrefix: string;
  /** The round trip of the commands sent since the last reply, which the next one joins. */
  roundTrip?: number;
  /** The commands sent since MULTI. */
  transaction?: Command[];
}

/** The program's call of a command, which a pool, a pipeline or an offline client may send much later. */
export interface Call {
  site: Site;
  chain: Chain;
  /** Its place in the chain. */
  step: number;
  run?: Run;
  repeat?: Repeat;
  stack?: Stack;
}

/** A command with its values. It never leaves the process. */
export interface Command {
  call: Call;
  client: Client;
  /** In lower case. */
  name: string;
  args: readonly Argument[];
  /** The server and database that its keys are in. */
  keyspace: string;
  /** Numbers the round trips of its thread. */
  roundTrip: number;
  inTransaction: boolean;
  /** Whether it is inside MULTI, and EXEC has yet to bring its reply. */
  queued: boolean;
  /** For EXEC, the commands that it runs. */
  members?: Command[];
}

export interface Listener {
  opened?(client: Client, opener: Opener, generation: number): void;
  sent?(command: Command): void;
  /** The reply is an Error where the command failed. */
  settled(command: Command, reply: unknown): void;
  /** The program has done all that it had to do on a reply. */
  turnEnded?(): void;
  /** The recorder or the listener itself failed, so something is missing. */
  failed?(error: unknown): void;
}

/** Clients send these to set up and close their connections. */
const HOUSEKEEPING = new Set('asking auth client cluster hello info quit readonly select sentinel'.split(' '));
const DISCARDED = new Error('The transaction did not run');

/** Errors may come from another realm, as under Jest. */
export function isError(reply: unknown): reply is Error {
  return typeof reply === 'object' && reply !== null && Object.prototype.toString.call(reply) === '[object Error]';
}

/** Turns what the hooks in each client library see into one stream of commands. */
export class Recorder {
  readonly listeners = new Set<Listener>();
  /** Grows when a client library is loaded again, as Jest does for each test file, with the whole program. */
  generation = 0;
  /** The folders of the client libraries that are hooked. */
  readonly libraries: string[] = [];
  readonly repeats = new Repeats(() =>
    this.guarded(() => this.listeners.forEach((listener) => listener.turnEnded?.())),
  );
  private clients = 0;
  private roundTrips = 0;

  client(facts: Omit<Client, 'id'>, shared = false): Client {
    return { id: shared ? 0 : ++this.clients, ...facts };
  }

  /** A fault of ours must never reach the program. */
  guarded<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.failed(error);
      return undefined;
    }
  }

  failed(error: unknown): void {
    for (const listener of this.listeners) listener.failed?.(error);
  }

  opened(client: Client, opener: Opener): void {
    for (const listener of this.listeners) listener.opened?.(client, opener, this.generation);
  }

  /** Whether a command is one to pass to `sent`. Names are in lower case. */
  records(client: Client, name: string, args: readonly Argument[]): boolean {
    if (name === 'select') client.keyspace = client.keyspace.replace(/[^/]*$/, () => String(args[0]));
    return !HOUSEKEEPING.has(name);
  }

  sent(client: Client, name: string, args: readonly Argument[], call: Call): Command {
    const { transaction } = client;
    const ends = name === 'exec' || name === 'discard';
    const inTransaction = transaction !== undefined && !ends && name !== 'multi';
    const command: Command = {
      call,
      client,
      name,
      args,
      keyspace: client.keyspace,
      roundTrip: (client.roundTrip ??= ++this.roundTrips),
      inTransaction,
      queued: inTransaction,
      members: ends ? transaction : undefined,
    };
    if (command.queued) transaction?.push(command);
    else if (name === 'multi') client.transaction ??= [];
    else if (ends) client.transaction = undefined;
    for (const listener of this.listeners) listener.sent?.(command);
    return command;
  }

  replied(command: Command, reply: unknown): void {
    try {
      command.client.roundTrip = undefined;
      this.repeats.replied(command);
      if (command.queued && !isError(reply)) return;
      command.queued = false;
      command.members?.forEach((member, index) => {
        if (member.queued) this.settle(member, Array.isArray(reply) ? reply[index] : DISCARDED);
      });
      this.settle(command, reply);
    } catch (error) {
      this.failed(error);
    }
  }

  private settle(command: Command, reply: unknown): void {
    for (const listener of this.listeners) listener.settled(command, reply);
  }
}
