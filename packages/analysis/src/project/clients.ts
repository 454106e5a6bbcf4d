import { groupBy, memoize } from '../collections.js';
import { producerOf } from '../flow/reads.js';
import { travelsOf } from '../flow/travels.js';
import { sourcesOf } from '../flow/uses.js';
import type { Model } from '../operations/model.js';
import { type ClientCall, isOperation, type Operation } from '../operations/types.js';
import { CLIENT_WORD, MAKES_CLIENT, STATE_MEMBERS } from '../specs/client-settings.js';
import { CHAINING_METHODS, CLOSING_METHODS } from '../specs/libraries.js';
import {
  closest,
  contains,
  enclosingFunction,
  type FunctionNode,
  type Invocation,
  isClass,
  lastName,
  type Node,
  receiverOf,
  rootOf,
  unwrap,
} from '../syntax/ast.js';
import { fieldValues } from '../syntax/fields.js';
import { type Tree, treeOf } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import { type Identity, identityOf } from '../values/identity.js';
import { invoke } from '../values/members.js';
import { isKept, keeperOf } from '../values/stores.js';
import type { Client } from '../values/values.js';
import { membersByName } from './leads.js';
import type { Project } from './project.js';
import { isReturned, runsOnce } from './recurrence.js';

/** A call of a client library's own constructor, with the arguments that it has there. */
export interface Construction {
  node: Invocation;
  client: Client;
}

/** A file's calls of a client library's constructor, a subclass's `super(…)` among them. */
export const constructionsIn: (model: Model) => Construction[] = memoize((model: Model) => {
  const heirs = model.tree.all('Super').flatMap(({ parent: node }) => {
    const base = node.type === 'CallExpression' && closest(node, isClass)?.superClass;
    const client = base && invoke(model.at(base).value(), 'construct', model.at(node).args, model.at(node));
    return client && client.kind === 'client' && client.library ? { node, client } : [];
  });
  const made = model.connections.filter(({ madeBy }) => madeBy === 'constructor');
  return [...made, ...heirs].filter(({ client }) => !client.own);
});

/** The expression that makes a client: a constructor, a `duplicate()` or the call of a factory. */
export function makerOf({ id, origins }: Client): Node | undefined {
  return id?.kind === 'run' ? id.node : origins?.[0]?.site.node;
}

const callsByOrigin = memoize((project: Project) => {
  const calls = [...project.models.values()].flatMap((model) => model.calls);
  const pairs = calls.flatMap((call) =>
    (call.client.origins?.map(({ site }) => site.node) ?? [undefined]).map((origin) => ({ origin, call })),
  );
  return groupBy(pairs, ({ origin }) => origin);
});

const isDuplicate = ({ id }: Client): boolean => id?.kind === 'run' && !!id.node && lastName(id.node) === 'duplicate';

/** A method that is called on a client, in any file. */
export interface MethodCall {
  method: string;
  sent: Expression;
}

/** What the project shows of the life of the clients that an expression makes. */
export interface Life {
  /** The calls on them. */
  calls: MethodCall[];
  operations: Operation[];
  /** The calls on clients of their library that come from out of sight, and so may be these. */
  strays: MethodCall[];
  /** Code that is out of sight gets them. */
  isHandedOn: boolean;
  /** They are exported from a file that nothing imports, so whoever uses them is out of sight. */
  isPublished: boolean;
  isExposed: boolean;
  /** They are made as the file loads, or kept or returned by the function that makes them, and not closed there. */
  isLongLived: boolean;
}

export function lifeOfClient(project: Project, { node, client }: Construction): Life {
  const travels = travelsOf(node, (method) => CHAINING_METHODS.test(method));
  const fromHere = (callsByOrigin(project).get(node) ?? [])
    .map(({ call }) => call)
    .filter((call) => !isDuplicate(call.client));
  const known = [...new Set([...project.callsOn(client), ...fromHere])];
  const owner = node.callee.type === 'Super' ? closest(node, isClass) : undefined;
  const selves = owner
    ? treeOf(node)
        .all('ThisExpression', owner)
        .flatMap((self) => travelsOf(self, () => false).calls)
    : [];
  const local = [...travels.calls, ...selves].map(({ name, call }) => ({ method: name, sent: project.at(call) }));
  const isExported = travels.isExported || !!owner?.parent.type.startsWith('Export');
  const [tree, fn] = [treeOf(node), enclosingFunction(node)];
  const closing = [...local, ...known].filter(
    ({ sent }) => sent.tree === tree && (fn ?? !enclosingFunction(sent.node)),
  );
  return {
    isLongLived: (!fn || !!owner || isKept(tree, node) || isReturned(node)) && !isClosedBy(closing, fn),
    calls: [...local, ...known],
    operations: known.filter(isOperation),
    strays: straysOf(project)
      .filter((call) => !call.client.library || call.client.dialect === client.dialect)
      .filter((call) => call.client.object?.spec.kind === client.object?.spec.kind),
    isHandedOn: travels.isHandedOn,
    isPublished: isExported && project.importers.of(treeOf(node).file).length === 0,
    isExposed: travels.isExposed,
  };
}

const straysOf = memoize((project: Project) =>
  (callsByOrigin(project).get(undefined) ?? []).map(({ call }) => call).filter((call) => !isOperation(call)),
);

/** Whether one of some calls listens for an event, or for one whose name is not known. */
export function listensFor(
  calls: MethodCall[],
  event: RegExp,
  methods = /^(on|once|addListener|prependListener)$/,
): boolean {
  return calls.some(({ method, sent }) => {
    const name = methods.test(method) ? (sent.args[0]?.constant() ?? true) : false;
    return name === true || (typeof name === 'string' && event.test(name));
  });
}

export function isClosedBy(calls: MethodCall[], within?: Node): boolean {
  const isInside = ({ sent }: MethodCall): boolean =>
    !within || (sent.tree === treeOf(within) && contains(within, sent.node));
  return calls.some((call) => CLOSING_METHODS.test(call.method) && isInside(call));
}

function ownerAt(project: Project, node: Node, seen: Set<Node>): FunctionNode | undefined {
  const tree = treeOf(node);
  const bare = unwrap(node);
  const root = rootOf(bare.type === 'AwaitExpression' ? bare.argument : bare);
  if (root.type === 'CallExpression' || root.type === 'NewExpression') {
    const client = project.at(root).value();
    if (client.kind !== 'client') return enclosingFunction(root);
    const batchOwner = client.batch && receiverOf(root);
    if (batchOwner) return ownerAt(project, batchOwner, seen);
    // Of a getter whose source is out of sight, nothing says that it gives the same client twice.
    const isMade = client.isFresh || MAKES_CLIENT.test(lastName(root) ?? '');
    return (isMade ? !isKept(tree, root) : !client.origins) ? enclosingFunction(root) : undefined;
  }
  const binding = tree.scopes.bindingOf(root);
  const fn = binding && enclosingFunction(binding.identifier);
  if (!binding || !fn || seen.has(root)) return fn;
  seen.add(root);
  const sources = sourcesOf(tree, binding).filter((source) => project.at(source).value().kind !== 'nothing');
  const owners = sources.map((source) => ownerAt(project, source, seen));
  return owners.length === 0 || owners.includes(enclosingFunction(sources[0] ?? root)) ? fn : owners[0];
}

/** A call's client as the outermost function that hands it to the wrapper spells it. */
function spelling({ receiver, via }: ClientCall): Node {
  const isGiven = ({ frame }: Expression): boolean => via.some((call) => call.frame === frame);
  const definitions = receiver.definitions();
  const end = definitions.findIndex((each) => each.node.type !== 'Identifier' || !isGiven(each));
  const chain = end === -1 ? definitions : definitions.slice(0, end + 1);
  return (chain.find(({ frame }) => frame === via[0].frame) ?? receiver).node;
}

/** Whether two runs of a function can have the same client for a call, because neither makes it or is given it. */
export function isSharedIn(project: Project, call: ClientCall, fn: FunctionNode): boolean {
  const owner = ownerAt(project, spelling(call), new Set());
  return !owner || (owner !== fn && treeOf(owner) === treeOf(fn) && contains(owner, fn));
}

/**
 * Equal for two calls that are surely on one connection. A client's id alone is not enough for that: a function that
 * remembers what it makes may still make a new client for each call, or for each name that it is given.
 */
function connectionOf({ client: { id, origins, batch }, receiver }: ClientCall): Identity | undefined {
  const { tree, node } = receiver;
  const held = tree.definitionOf(node);
  const [stored, ...others] = fieldValues(tree, held);
  const source = producerOf(stored && others.length === 0 ? stored : held);
  const isSingleton = origins?.every(
    ({ site }) => keeperOf(site.tree, site.node)?.type === 'Identifier' && runsOnce(site.node),
  );
  if (!id || source.type !== 'CallExpression' || batch || isSingleton) return id;
  const call = receiver.at(source);
  const isAskedEachTime = !stored && (!!enclosingFunction(source) || (source === held && held === unwrap(node)));
  return identityOf('call', '', [id, ...(isAskedEachTime ? call.args.map((each) => each.id()) : [call.place])]);
}

const byConnection = memoize((project: Project) =>
  memoize((id: Identity) => groupBy(project.callsOn({ id }).filter(isOperation), connectionOf)),
);

/** The operations in any file that are surely on the same connection as a call. */
export function operationsBeside(project: Project, call: ClientCall): Operation[] {
  return (call.client.id && byConnection(project)(call.client.id).get(connectionOf(call))) || [];
}

/** Whether a file looks at whether this client, or one that may be it, is connected. */
export function readsState(project: Project, client: Client, tree: Tree): boolean {
  return STATE_MEMBERS.flatMap((name) => membersByName(tree).get(name) ?? []).some((member) => {
    const isAboutEnd = /['"]end['"]/.test(
      tree.textOf(member.parent.type === 'BinaryExpression' ? member.parent : member),
    );
    const value = !isAboutEnd && CLIENT_WORD.test(lastName(member.object) ?? '') && project.at(member.object).value();
    return value && value.kind === 'client' && (value.id === client.id || !value.origins);
  });
}

/** The clients of a project, each once: in the file of its first call, or else in the one that makes it. */
export function clientsIn({ project, calls, connections }: Model): Client[] {
  const used = calls.filter((call) => project.callsOn(call.client)[0] === call);
  return [...used, ...connections.filter(({ client }) => project.callsOn(client).length === 0)].map(
    ({ client }) => client,
  );
}
