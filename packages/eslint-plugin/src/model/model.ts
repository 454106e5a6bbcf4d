import {
  appendTo,
  awaitOf,
  type Call,
  CHAINING_METHODS,
  type Client,
  CLOSING_METHODS,
  type FunctionNode,
  groupBy,
  hostOf,
  type Identity,
  keyPrefixOf,
  MENTION,
  type Model as FileModel,
  type Node,
  propertyName,
  RAW_METHODS,
  type Tree,
  unwrap,
} from '@redislint/analysis';
import type { Config } from '../config/config.js';
import { type KeyPolicy, policyFor } from '../config/policy.js';
import { commandNameOf, customCommands, EVERYDAY_METHOD, readCommand } from './commands.js';
import { findConnections } from './connections.js';
import { familyOf } from './keys.js';
import type { Batch, ClientCall, Command, Connection, Text } from './types.js';
import { Values } from './values.js';

const BATCH_METHODS = /^(pipeline|multi|MULTI|exec|EXEC|execAsPipeline|execTyped|execBuffer)$/;

function isClientMethod(method: string): boolean {
  const managesClient = [BATCH_METHODS, CHAINING_METHODS, CLOSING_METHODS, RAW_METHODS].some((names) =>
    names.test(method),
  );
  return managesClient || commandNameOf(method) !== undefined;
}

/** What one file does with Redis. Rules read this, not syntax. Every list is in source order. */
export class Model {
  readonly tree: Tree;
  readonly values: Values;
  readonly clientCalls: ClientCall[] = [];
  readonly commands: Command[] = [];
  readonly batches: Batch[];
  readonly #byCall = new Map<Node, Command>();
  readonly #byHost: Map<FunctionNode | undefined, Command[]>;
  readonly #byHostAndKey = new Map<string, Command[]>();
  readonly #byKey = new Map<unknown, Command[]>();
  readonly #byClient: Map<Identity | undefined, ClientCall[]>;
  readonly #candidates: Set<Node>;
  #connections?: Connection[];

  constructor(
    readonly seen: FileModel,
    readonly config: Config,
  ) {
    const tree = (this.tree = seen.tree);
    this.values = new Values(seen);
    this.#candidates = new Set(seen.project.candidatesIn(tree));
    const custom = customCommands(this);
    for (const call of tree.all('CallExpression').toSorted((a, b) => a.callee.range[1] - b.callee.range[1])) {
      const clientCall = this.#clientCall(call, (method) => custom.has(method) || isClientMethod(method));
      if (!clientCall) continue;
      const command = readCommand(this, clientCall, custom.get(clientCall.method));
      this.clientCalls.push(command ?? clientCall);
      if (!command) continue;
      this.commands.push(command);
      this.#byCall.set(call, command);
      for (const family of new Set(command.keys.map(familyOf))) appendTo(this.#byKey, family, command);
      for (const id of new Set(command.keys.map((key) => key.id)))
        appendTo(this.#byHostAndKey, `${command.host?.range[0]} ${id.serial}`, command);
    }
    this.#byHost = groupBy(this.commands, (command) => command.host);
    this.#byClient = groupBy(this.clientCalls, (each) => each.client.id);
    this.batches = this.#findBatches();
  }

  get connections(): Connection[] {
    return (this.#connections ??= findConnections(this));
  }

  /** Whether the preset asks for what a rule leaves out of `recommended`. */
  get isStrict(): boolean {
    return (this.config.preset ?? 'recommended') !== 'recommended';
  }

  commandAt(call: Node): Command | undefined {
    return this.#byCall.get(unwrap(call));
  }

  /** The commands inside a node, those in nested functions too. */
  commandsIn(node: Node): Command[] {
    return this.tree.all('CallExpression', node).flatMap((call) => this.#byCall.get(call) ?? []);
  }

  /** The commands that are the work of the same function as this one, itself among them. */
  siblingsOf(command: ClientCall): Command[] {
    return this.#byHost.get(command.host) ?? [];
  }

  /** The siblings that surely name this key. */
  siblingsOn(command: ClientCall, key: Text): Command[] {
    return this.#byHostAndKey.get(`${command.host?.range[0]} ${key.id.serial}`) ?? [];
  }

  /** The commands anywhere in the file that can name this key. */
  commandsOn(key: Text): Command[] {
    return this.#byKey.get(familyOf(key)) ?? [];
  }

  /** The calls that are surely on this connection, those on its batches too. */
  callsOn(client: Client): ClientCall[] {
    return (client.id && this.#byClient.get(client.id)) || [];
  }

  policyOf(command: Command, key: Text | undefined = command.key): KeyPolicy | undefined {
    return this.config.keys && key && policyFor(this.config, key.pattern, keyPrefixOf(command.client));
  }

  /** Whether the client is a Cluster's, by its type or by the configuration. */
  isCluster(client: Client): boolean {
    return client.topology === 'cluster' || !!this.config.server?.cluster;
  }

  #clientCall(call: Call, isWanted: (method: string) => boolean): ClientCall | undefined {
    const callee = unwrap(call.callee);
    const method = propertyName(callee);
    if (callee.type !== 'MemberExpression' || !this.#candidates.has(call) || !method || !isWanted(method))
      return undefined;
    // Resolving a receiver can mean parsing other files, which `logger.info()` is no reason for.
    if (EVERYDAY_METHOD.test(method) && !awaitOf(call) && !MENTION.test(this.tree.textOf(callee.object)))
      return undefined;
    const client = this.values.of(callee.object);
    // A subclass's own method may do anything.
    if (client.kind !== 'client' || client.object || (callee.object.type !== 'Super' && client.own?.(method)))
      return undefined;
    return { call, method, node: callee.property, receiver: callee.object, client, host: hostOf(call) };
  }

  #findBatches(): Batch[] {
    const openers = new Map(this.clientCalls.map((each) => [each.call as Node, each]));
    const batches = new Map<unknown, Batch>();
    const batchOf = (client: Client): Batch | undefined => {
      if (!client.batch) return undefined;
      const { kind } = client.batch;
      const site = client.batch.site?.node ?? client.id;
      const batch = batches.get(site) ?? { kind, opener: openers.get(site as Node), commands: [], execs: [] };
      batches.set(site, batch);
      return batch;
    };
    for (const each of this.clientCalls) {
      const command = this.#byCall.get(each.call);
      const opened = !each.client.batch && BATCH_METHODS.test(each.method) && this.values.of(each.call);
      const batch = batchOf(opened && opened.kind === 'client' ? opened : each.client);
      if (command) command.batch = batch;
      if (command) batch?.commands.push(command);
      else if (/^exec/i.test(each.method)) batch?.execs.push(each);
    }
    return [...batches.values()];
  }
}
