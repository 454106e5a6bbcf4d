import { commandTraits } from '@redislint/eslint-plugin';
import type { Site } from '../site.js';
import { type Link, type Repeat, Repeats } from './repeats.js';
import type { Locator, Opener } from './stack.js';

export type Argument = string | Buffer;

/** What the program holds as a client: one connection, a pool or a Cluster. */
export interface Client {
  /** Unique within its thread. All connections that pools and Clusters make for themselves share 0. */
  id: number;
  address: string;
  database: string;
  keyPrefix: string;
  /** The round trip of the commands sent since the last reply, which the next one joins. */
  roundTrip?: number;
  /** The commands sent since MULTI. */
  transaction?: Command[];
}

/** The program's call of a command, which a pool, a pipeline or an offline client may send much later. */
export interface Call {
  site: Site;
  link: Link;
  repeat?: Repeat;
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
  /** Whether it is inside MULTI, where EXEC brings its reply. */
  queued: boolean;
  /** For EXEC, the commands that it runs. */
  members?: Command[];
}

export interface Listener {
  opened?(client: Client, opener: Opener, generation: number): void;
  sent?(command: Command): void;
  /** The reply is an Error where the command failed. */
  settled(command: Command, reply: unknown): void;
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
  private readonly repeats = new Repeats();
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
      for (const listener of this.listeners) listener.failed?.(error);
      return undefined;
    }
  }

  opened(client: Client, opener: Opener): void {
    for (const listener of this.listeners) listener.opened?.(client, opener, this.generation);
  }

  called(locator: Locator, batched = false): Call {
    const site = locator.locate();
    const link = this.repeats.link();
    return { site, link, repeat: batched ? undefined : this.repeats.called(site, link, locator.boundary) };
  }

  /** Undefined for a command that is not recorded. `call` runs only for one that is. */
  sent(client: Client, spelling: string, args: readonly Argument[], call: () => Call): Command | undefined {
    const name = spelling.toLowerCase();
    if (name === 'select') client.database = String(args[0]);
    if (HOUSEKEEPING.has(name)) return undefined;

    const { transaction } = client;
    const ends = name === 'exec' || name === 'discard';
    const command: Command = {
      call: call(),
      client,
      name,
      args,
      keyspace: `${client.address}/${client.database}`,
      roundTrip: (client.roundTrip ??= ++this.roundTrips),
      queued: transaction !== undefined && !ends && name !== 'multi',
      members: ends ? transaction : undefined,
    };
    if (command.queued) transaction?.push(command);
    else if (name === 'multi') client.transaction ??= [];
    else if (ends) client.transaction = undefined;
    for (const listener of this.listeners) listener.sent?.(command);
    return command;
  }

  replied(command: Command, reply: unknown): void {
    this.guarded(() => {
      const { scans, blocks, pops } = commandTraits(command.name);
      command.client.roundTrip = undefined;
      this.repeats.replied(scans || blocks || pops ? undefined : command.call.link);
      if (command.queued && !isError(reply)) return;
      command.queued = false;
      command.members?.forEach((member, index) => {
        if (member.queued) this.settle(member, Array.isArray(reply) ? reply[index] : DISCARDED);
      });
      this.settle(command, reply);
    });
  }

  private settle(command: Command, reply: unknown): void {
    for (const listener of this.listeners) listener.settled(command, reply);
  }
}
