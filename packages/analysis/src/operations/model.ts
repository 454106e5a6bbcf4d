import { appendTo, groupBy } from '../collections.js';
import type { Project } from '../project/project.js';
import { EXECUTING_METHODS, OPENING_METHODS } from '../specs/libraries.js';
import { type FunctionNode, type Node, unwrap } from '../syntax/ast.js';
import type { Tree } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import type { Identity } from '../values/identity.js';
import type { Text } from '../values/text.js';
import type { Client } from '../values/values.js';
import { findConnections } from './connections.js';
import { type Batch, type CallSite, type ClientCall, type Connection, isOperation, type Operation } from './types.js';

/** What one file does with Redis. Rules read this and its project, not syntax. Every list is in source order. */
export class Model {
  /** Those that the file's calls send themselves, through wrappers and in scripts. */
  readonly operations: Operation[];
  /** The operations that are calls on a client in this very file. */
  readonly direct: Operation[];
  readonly batches: Batch[];
  readonly #byCall: Map<Node, ClientCall[]>;
  readonly #byHost: Map<FunctionNode | undefined, Operation[]>;
  readonly #byKey = new Map<Identity, Operation[]>();
  readonly #siblingsByKey = new Map<Identity, Map<FunctionNode | undefined, Operation[]>>();
  #connections?: Connection[];

  constructor(
    readonly project: Project,
    readonly tree: Tree,
    /** The operations, and the other calls on clients, such as `on` and `exec`. */
    readonly calls: ClientCall[],
  ) {
    this.operations = calls.filter(isOperation);
    this.direct = this.operations.filter(({ via }) => via.length === 1);
    this.#byCall = groupBy(calls, ({ call }): Node => call);
    this.#byHost = groupBy(this.operations, ({ host }) => host);
    for (const each of this.operations)
      for (const id of new Set(each.keys.map((key) => key.id))) appendTo(this.#byKey, id, each);
    this.batches = this.#findBatches();
  }

  get connections(): Connection[] {
    return this.#made.filter(({ client }) => !client.object);
  }

  /** Where it makes a library's object, such as a queue. `libraryObjectsOf` tells how. */
  get objects(): Connection[] {
    return this.#made.filter(({ client }) => client.object);
  }

  get #made(): Connection[] {
    return (this.#connections ??= findConnections(this));
  }

  /** A node of this file, with the parameters around it unknown. */
  at(node: Node): Expression {
    return this.project.at(node);
  }

  /** What a call sends. */
  operationsAt(call: Node): Operation[] {
    return this.callsAt(call).filter(isOperation);
  }

  callsAt(call: Node): ClientCall[] {
    return this.#byCall.get(unwrap(call)) ?? [];
  }

  /** The operations inside a node, those in nested functions too. */
  operationsIn(node: Node): Operation[] {
    return this.tree.all('CallExpression', node).flatMap((call) => this.operationsAt(call));
  }

  /** The operations that are the work of the same function as a site, its own among them. */
  siblingsOf({ host }: CallSite): Operation[] {
    return this.#byHost.get(host) ?? [];
  }

  /** The siblings that surely name this key. */
  siblingsOn({ host }: CallSite, { id }: Text): Operation[] {
    let byHost = this.#siblingsByKey.get(id);
    if (!byHost) this.#siblingsByKey.set(id, (byHost = groupBy(this.#byKey.get(id) ?? [], (each) => each.host)));
    return byHost.get(host) ?? [];
  }

  #findBatches(): Batch[] {
    const batches = new Map<Identity | undefined, Batch>();
    const batchOf = ({ batch: kind, id }: Client): Batch | undefined => {
      if (!kind) return undefined;
      const run = kind.site?.run ?? id;
      const batch = batches.get(run) ?? { kind: kind.kind, opener: kind.site, operations: [], execs: [] };
      batches.set(run, batch);
      return batch;
    };
    for (const each of this.calls) {
      const opened = !each.client.batch && OPENING_METHODS.test(each.method) && each.sent.value();
      const batch = batchOf(opened && opened.kind === 'client' ? opened : each.client);
      each.batch = batch;
      if (isOperation(each) && !each.inScript) batch?.operations.push(each);
      else if (EXECUTING_METHODS.test(each.method)) batch?.execs.push(each);
    }
    return [...batches.values()];
  }
}
