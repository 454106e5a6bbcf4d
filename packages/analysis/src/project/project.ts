import { appendTo, groupBy, memoize } from '../collections.js';
import { SnapshotCache, unsavedTexts } from '../modules/file-cache.js';
import { Module, moduleAt } from '../modules/modules.js';
import { familyOf } from '../operations/keys.js';
import { Model } from '../operations/model.js';
import { Origins, type Provenance } from '../operations/origins.js';
import { customCommandsIn } from '../operations/scripts.js';
import { type Server, serverOf } from '../operations/servers.js';
import { Summaries } from '../operations/summaries.js';
import { type ClientCall, type Connection, isOperation, type Operation } from '../operations/types.js';
import type { Settings } from '../settings.js';
import type { FunctionNode, Invocation, Node } from '../syntax/ast.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import { Expression } from '../values/expression.js';
import type { Identity } from '../values/identity.js';
import type { Text } from '../values/text.js';
import type { Client } from '../values/values.js';
import { Callers } from './callers.js';
import { Discovery } from './discovery.js';
import { type EntryPoint, entryPointsOf } from './entry-points.js';
import { Importers } from './importers.js';
import { listProject, type Root, rootOfProject } from './root.js';
import { isTestFile } from './test-files.js';
import { isWithin } from './walk.js';

const amountOf = ({ expiry }: Operation): Identity | undefined =>
  expiry.kind === 'set' ? expiry.amount?.id() : undefined;

/** What a whole project does with Redis. It is the same whichever of its files is asked about. */
export class Project {
  /** The files that have to do with Redis, by path. */
  readonly models = new Map<string, Model>();
  /**
   * Each operation once, at the site that knows most of it: the command itself, or the calls of its wrapper where
   * those give it its key or its TTL.
   */
  readonly operations: Operation[];
  /** Whether every file could be read. Without that, nothing can be said to happen nowhere. */
  readonly isFullyRead: boolean;
  readonly importers: Importers;
  readonly #discovery: Discovery;
  readonly #summaries: Summaries;
  readonly #callers: Callers;
  readonly #origins = new Origins(this);
  readonly #byFamily = new Map<string | Identity, Operation[]>();
  #byServer?: Map<Identity | undefined, Connection[]>;
  readonly #byRun: Map<Identity, ClientCall[]>;
  readonly #byClient: Map<Identity | undefined, ClientCall[]>;

  constructor(
    readonly root: Root,
    settings: Settings,
    /** A file that is not part of the project, such as a test, and is to be read with it. */
    guest?: string,
  ) {
    const { files, absent, unreadable } = listProject(root);
    const unsaved = [...unsavedTexts().keys()].filter((file) => isWithin(file, root.folder));
    const own = [...new Set([...files, ...unsaved])].filter((file) => !isTestFile(file, root.folder));
    this.importers = new Importers([...own, ...(guest ? [guest] : [])].sort(), root.isLoose);
    const discovery = (this.#discovery = new Discovery(this.importers, settings));
    const members = [...discovery.members].sort(([a], [b]) => (a.file < b.file ? -1 : 1));
    this.#summaries = new Summaries(
      discovery,
      new Map(members.flatMap(([tree]) => customCommandsIn(this.at(tree.program)))),
    );
    this.#callers = new Callers(this.importers, discovery);
    for (const [tree] of members) {
      try {
        const sites = this.candidatesIn(tree).sort((a, b) => a.callee.range[1] - b.callee.range[1]);
        this.models.set(
          tree.file,
          new Model(
            this,
            tree,
            sites.flatMap((call) => this.#summaries.at(call)),
          ),
        );
      } catch (error) {
        discovery.failures.set(tree.file, error);
      }
    }
    this.isFullyRead = absent.length + unreadable.length + discovery.failures.size === 0;

    const calls = [...this.models.values()].flatMap((model) => model.calls);
    this.#byRun = groupBy(calls, ({ sent }) => sent.run);
    this.#byClient = groupBy(calls, ({ client }) => client.id);
    this.operations = calls
      .filter(isOperation)
      .filter((each) => !this.#isRefined(each) && (!each.inner || this.#isRefined(each.inner)));
    for (const each of this.operations)
      for (const family of new Set(each.keys.map(familyOf))) appendTo(this.#byFamily, family, each);
  }

  /** Whether the callers of an operation's wrapper know more of it than the wrapper does. */
  readonly #isRefined: (inner: Operation) => boolean = memoize((inner: Operation) =>
    this.outersOf(inner).some((outer) => {
      const isSame = outer.keys.map((key) => key.pattern).join() === inner.keys.map((key) => key.pattern).join();
      const knowsTtl = amountOf(outer)?.varies === false && amountOf(inner)?.varies;
      return (
        !isSame ||
        knowsTtl ||
        outer.expiry.kind !== inner.expiry.kind ||
        this.#summaries.narrowed.has(outer.call) ||
        this.#isRefined(outer)
      );
    }),
  );

  /** Why a file that may have to do with Redis could not be read. */
  failureOf(file: string): unknown {
    return this.#discovery.failures.get(file);
  }

  /** Whether a text would have to do with Redis if a file held it. */
  wouldInclude(file: string, text: string): boolean {
    return this.#discovery.frontier.isRelevant(new Module(text, file));
  }

  /** A node of any file, with the parameters around it unknown. */
  at(node: Node): Expression {
    return new Expression(node, this.#discovery.evaluator.top);
  }

  /** The model of a node's file, if that has to do with Redis. */
  modelOf(node: Node): Model | undefined {
    return this.models.get(treeOf(node).file);
  }

  /** The model of a file that sends nothing. */
  emptyModelOf(file: string): Model | undefined {
    const tree = moduleAt(file)?.tree;
    return tree && new Model(this, tree, []);
  }

  /** Whether a node's value may be a client or a wrapper, or hold one. Finding out what it is can mean parsing other files. */
  mayLeadToRedis(node: Node): boolean {
    return this.#discovery.isLead(node);
  }

  /** The calls in a file whose callee may lead to Redis, in source order. */
  candidatesIn(tree: Tree): Invocation[] {
    return [...(this.#discovery.members.get(tree)?.calls.keys() ?? [])].sort((a, b) => a.range[0] - b.range[0]);
  }

  /** Those of `operations` whose key is built like this one. */
  operationsOn(key: Text): Operation[] {
    return this.#byFamily.get(familyOf(key)) ?? [];
  }

  /** What a call on a client is in its frame: `callSentBy(operation.sent)` is that operation. */
  callSentBy(call: Expression): ClientCall | undefined {
    return this.#byRun.get(call.run)?.[0];
  }

  operationSentBy(call: Expression | undefined): Operation | undefined {
    const sent = call && this.callSentBy(call);
    return sent && isOperation(sent) ? sent : undefined;
  }

  /** The replies, loads and other calls that a value is made from. */
  originsOf(value: Expression | Node): Provenance[] {
    return this.#origins.of(value instanceof Expression ? value : this.at(value));
  }

  /** An operation in a wrapper, as each call of that wrapper sees it. */
  outersOf(inner: Operation): Operation[] {
    return (this.#summaries.outers.get(inner) ?? []).filter(isOperation);
  }

  /** The calls in any file that are surely on this connection, those on its batches and through wrappers too. */
  callsOn({ id }: Pick<Client, 'id'>): ClientCall[] {
    return (id && this.#byClient.get(id)) || [];
  }

  /** Where the project makes clients of a server, whichever of its databases they select. */
  clientsOf({ host }: Server): Connection[] {
    this.#byServer ??= groupBy(
      [...this.models.values()].flatMap((model) => model.connections),
      ({ client }) => serverOf(client)?.host,
    );
    return this.#byServer.get(host) ?? [];
  }

  /** The functions of the project that a call runs, each with its parameters standing for the call's arguments. */
  calleesOf(call: Expression): (Expression & { node: FunctionNode })[] {
    return this.#discovery
      .targetsOf(call)
      .map(
        ({ node }) => new Expression(node, this.#summaries.enter(call, node)) as Expression & { node: FunctionNode },
      );
  }

  /** The expressions in any file that stand for a function: callees, and where it is passed on. A constructor's are its class's. */
  referencesTo(fn: FunctionNode): Node[] {
    return this.#callers.referencesTo(fn);
  }

  callersOf(fn: FunctionNode): Invocation[] {
    return this.referencesTo(fn).flatMap((use) =>
      use.parent && 'callee' in use.parent && use.parent.callee === use ? [use.parent] : [],
    );
  }

  entryPointsOf(node: Node, isEnd?: (node: Node) => boolean): Generator<EntryPoint> {
    return entryPointsOf(this, node, isEnd);
  }
}

const projects = new SnapshotCache<Project>();

/** The project that a file belongs to. Call it inside `withUnchangedFiles`, which is how long a project is kept. */
export function projectOf(file: string, { clients, root, folders }: Settings = {}): Project {
  const place = rootOfProject(file, folders);
  const settings = clients ? { clients, root } : {};
  const key = `${place.folder} ${place.isLoose} ${clients ? JSON.stringify(settings) : ''}`;
  const project = projects.get(key, () => new Project(place, settings));
  const text = project.importers.modules.has(file) ? undefined : moduleAt(file)?.text;
  return text !== undefined && project.wouldInclude(file, text)
    ? projects.get(key + file, () => new Project(place, settings, file))
    : project;
}
