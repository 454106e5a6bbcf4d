import { guardsOf } from '../flow/guards.js';
import { loopAround } from '../flow/loops.js';
import { mayPrecede } from '../flow/order.js';
import { producerOf } from '../flow/reads.js';
import { awaitOf, inputsOf, withSources } from '../flow/uses.js';
import type { Project } from '../project/project.js';
import { GIVES_ARRAY } from '../specs/arguments.js';
import { REPLIES } from '../specs/replies.js';
import {
  ancestors,
  callTaking,
  contains,
  enclosingFunction,
  type Invocation,
  isFunction,
  isLoop,
  lastName,
  methodCallOn,
  type Node,
  propertyName,
  receiverOf,
  rootOf,
  unwrap,
} from '../syntax/ast.js';
import type { Binding } from '../syntax/scopes.js';
import type { Tree } from '../syntax/tree.js';
import type { Expression } from '../values/expression.js';
import { hasStyle, replyStyleOf } from './replies.js';
import type { Operation } from './types.js';

/** Where a list comes from. */
export interface ListOrigin {
  /** `evident`: the code itself can make it empty. `possible`: that depends on code out of sight. */
  emptiness?: 'evident' | 'possible';
  /** Whether the source shows that it is a list at all. */
  isList: boolean;
  /** The expressions that are empty exactly when it is, itself first. */
  alike: Expression[];
}

const KEEPS_SIZE = /^(map|sort|toSorted|reverse|toReversed|flat|values|keys|entries)$/;
const COPIES = /^(Array\.from|Object\.fromEntries|Promise\.all|Set)$/;
const DROPS_GAPS = /^Boolean$|Boolean\(\w+\)$|!==? ?(null|undefined)$/;
const ADDS = /^(push|unshift|add)$/;
// Following a list no further than this keeps a long function cheap.
const MAX_STEPS = 30;
const MAX_USES = 50;

type Step = { next: Node | Expression; isList?: boolean; dropsGaps?: boolean } | Omit<ListOrigin, 'alike'>;

/** A function's expressions in one of its calls. */
interface Scene {
  project: Project;
  near: Expression;
  tree: Tree;
  /** Whether the entries of any object count as a list that can be empty. */
  distrustsObjects: boolean;
}

const operationAt = ({ project, near }: Scene, call: Node): Operation | undefined =>
  project.operationSentBy(near.at(call));

const EVIDENT = { emptiness: 'evident', isList: true } as const;
const NOT_EMPTY = { isList: true };
const UNKNOWN = { isList: false };

function stepFromCommand({ name, args, batch, client }: Operation): Step {
  if (batch) return UNKNOWN;
  if (name === 'hgetall' && replyStyleOf(client).missingHash === 'empty' && !client.mayDiffer) {
    return { emptiness: 'evident', isList: false };
  }
  return REPLIES.list.test(name) || (name === 'spop' && args.length === 2) ? EVIDENT : UNKNOWN;
}

/** Whether an expression is made of written-out lists alone, and so is the same on every run. */
function isMadeOfConstants(tree: Tree, node: Node): boolean {
  const sources = withSources(tree, node);
  const isInside = (each: Node): boolean => sources.some((source) => contains(source, each));
  const lists = sources.flatMap((source) => tree.all('ArrayExpression', source));
  return (
    lists.length > 0 &&
    lists.every(({ elements }) => elements.length > 0) &&
    sources.every((each) =>
      (['AwaitExpression', 'ThisExpression', 'NewExpression'] as const).every(
        (type) => tree.all(type, each).length === 0,
      ),
    ) &&
    [...inputsOf(tree, node)].every(
      ({ kind, identifier }) => kind !== 'let' && (kind !== 'parameter' || isInside(identifier)),
    )
  );
}

function stepFromCall(scene: Scene, call: Invocation): Step {
  const { tree, near } = scene;
  const [name, receiver, [first]] = [lastName(call) ?? '', receiverOf(call), call.arguments];
  const command = operationAt(scene, call);
  if (command) return stepFromCommand(command);
  if (/^Object\.(keys|values|entries)$/.test(tree.textOf(call.callee)) && first) {
    // Most objects are records, which have their fields.
    const isMap = scene.distrustsObjects || operationAt(scene, producerOf(first));
    return isMap ? { next: first, isList: true } : NOT_EMPTY;
  }
  if (COPIES.test(tree.textOf(call.callee)) && first) return { next: first, isList: true };
  // What is awaited was looked up somewhere, and may not have been found.
  const loaded = { emptiness: awaitOf(call) && 'evident', isList: false } as const;
  if (!receiver || call.type === 'NewExpression') return loaded;
  if (name === 'filter' && isMadeOfConstants(tree, call)) return NOT_EMPTY;
  if (name === 'filter' && first && DROPS_GAPS.test(tree.textOf(first)))
    return { next: receiver, isList: true, dropsGaps: true };
  if (name === 'filter' || GIVES_ARRAY.test(name)) return EVIDENT;
  if (KEEPS_SIZE.test(name) || name === 'flatMap') return { next: receiver, isList: true };
  if (name !== 'slice' && name !== 'splice') return /^(split|concat)$/.test(name) ? NOT_EMPTY : loaded;
  // A chunk in a loop starts inside its list. Strings have a `slice` too.
  const isFromEdge = !first || (near.at(first).number() ?? 1) <= 0 || first.type === 'UnaryExpression';
  if (isFromEdge) return { next: receiver };
  return loopAround(call) ? NOT_EMPTY : { emptiness: 'evident', isList: false };
}

/** A list that starts empty and is filled by `push` or `add`. */
function stepFromFilled({ tree }: Scene, binding: Binding, use: Node): Step {
  const references = tree.scopes
    .referencesTo(binding)
    .filter(
      (reference) =>
        reference !== use && (mayPrecede(reference, use) || enclosingFunction(reference) !== enclosingFunction(use)),
    );
  const fills = references.map(methodCallOn).flatMap((each) => (each && ADDS.test(each.name) ? each.call : []));
  const isLent = references.some(
    (reference) => callTaking(reference) && !tree.textOf(reference.parent).startsWith('console'),
  );
  const steps = fills.map((fill): Step => {
    const around = ancestors(fill).filter((node) => !contains(node, use));
    const repeats = around.filter((node) => isLoop(node) || isFunction(node));
    const isConditional = guardsOf(fill).some(
      (test) => !mayPrecede(test, binding.identifier) && around.some((node) => contains(node, test)),
    );
    if (isConditional || fill.arguments.every((each) => each.type === 'SpreadElement')) return EVIDENT;
    const [outermost] = repeats.slice(-1);
    if (!outermost) return NOT_EMPTY;
    const each = isFunction(outermost) ? callTaking(outermost) : undefined;
    const source =
      outermost.type === 'ForOfStatement' ? outermost.right : each && lastName(each) === 'forEach' && receiverOf(each);
    if (outermost.type === 'ForOfStatement' && outermost.await) return EVIDENT;
    return source ? { next: source, isList: true } : { emptiness: 'possible', isList: true };
  });
  if (isLent || steps.length === 0 || steps.includes(NOT_EMPTY)) return NOT_EMPTY;
  return steps.find((step) => step !== EVIDENT) ?? EVIDENT;
}

/** The scan whose reply or stream an expression is. */
function scanBehind(scene: Scene, node: Node | null | undefined): Operation | undefined {
  let source = node ?? undefined;
  while (source?.type === 'CallExpression' && lastName(source) === 'on') source = receiverOf(source);
  const command = source && operationAt(scene, producerOf(source));
  return command?.traits.scans ? command : undefined;
}

function stepFromParameter(scene: Scene, { declaration, identifier }: Binding): Step {
  const { tree } = scene;
  const taker = callTaking(declaration);
  if (taker && lastName(taker) === 'then') return { next: receiverOf(taker) ?? taker };
  if (taker && scanBehind(scene, taker)) return EVIDENT;
  if (taker && operationAt(scene, taker)) return { next: taker };
  const type = identifier.typeAnnotation ? tree.textOf(identifier.typeAnnotation.typeAnnotation) : '';
  const isList = /(\[\]$|^(Readonly)?Array<)/.test(type);
  const [, given] = scene.near.at(identifier).definitions();
  if (given && !contains(declaration, given.node)) return { next: given, isList };
  // A chunk is never empty, and a tuple type rules it out.
  const isVouchedFor =
    /^\[|NonEmpty/.test(type) ||
    /chunk|batch/i.test(identifier.name) ||
    (!!taker && /^(map|forEach)$/.test(lastName(taker) ?? ''));
  return isVouchedFor || identifier.parent.type === 'RestElement' ? { isList } : { emptiness: 'possible', isList };
}

function stepFromVariable(scene: Scene, binding: Binding, use: Node): Step {
  const { tree } = scene;
  const { declaration, identifier, kind } = binding;
  if (kind === 'parameter') return stepFromParameter(scene, binding);
  if (declaration.type !== 'VariableDeclarator' || tree.scopes.referencesTo(binding).length > MAX_USES) return UNKNOWN;
  const loop = declaration.parent.parent;
  if (loop.type === 'ForOfStatement') {
    const scan = scanBehind(scene, loop.right);
    const givesPages = scan && hasStyle(scan.client, 'iteratesPagesIn');
    return givesPages ? EVIDENT : UNKNOWN;
  }
  const writes = tree.scopes.writesTo(binding);
  const assigned = writes.map((write) => ancestors(write).find((node) => node.type === 'AssignmentExpression')?.right);
  const isPage = /^(ArrayPattern|Property)$/.test(identifier.parent.type)
    ? scanBehind(scene, declaration.init)
    : assigned.length > 0 && assigned.every((each) => scanBehind(scene, each));
  const gathers = (value: Node | undefined): boolean =>
    !!value && tree.textOf(value).startsWith(`${identifier.name}.concat(`);
  const isGathered =
    declaration.init && tree.textOf(declaration.init) === '[]' && assigned.length > 0 && assigned.every(gathers);
  if (isPage || isGathered) return EVIDENT;
  if (writes.length > 0 || !declaration.init) return UNKNOWN;
  if (declaration.id !== identifier) {
    const isGiven = tree.scopes.bindingOf(rootOf(declaration.init))?.kind === 'parameter';
    return {
      emptiness: isGiven || declaration.init.type === 'AwaitExpression' ? 'possible' : undefined,
      isList: false,
    };
  }
  const startsEmpty = /^(\[\]|new Set(<.*>)?\(\))$/.test(tree.textOf(unwrap(declaration.init)));
  // A list that outlives the call is filled in an order that the source does not show.
  if (startsEmpty)
    return enclosingFunction(identifier) || !enclosingFunction(use) ? stepFromFilled(scene, binding, use) : NOT_EMPTY;
  const grows = tree.scopes.referencesTo(binding).some((each) => ADDS.test(methodCallOn(each)?.name ?? ''));
  return grows ? NOT_EMPTY : { next: declaration.init };
}

function stepFrom(scene: Scene, node: Node): Step {
  switch (node.type) {
    case 'AwaitExpression':
      return { next: node.argument };
    case 'CallExpression':
    case 'NewExpression':
      return stepFromCall(scene, node);
    case 'ArrayExpression': {
      const [only, ...others] = node.elements;
      return only?.type === 'SpreadElement' && others.length === 0 ? { next: only.argument, isList: true } : NOT_EMPTY;
    }
    case 'LogicalExpression':
      return scene.tree.textOf(node.right) === '[]' ? EVIDENT : UNKNOWN;
    case 'MemberExpression': {
      if (/^(1|keys|members)$/.test(propertyName(node) ?? '') && scanBehind(scene, node.object)) return EVIDENT;
      const isGiven = scene.tree.scopes.bindingOf(rootOf(node))?.kind === 'parameter';
      return { emptiness: isGiven ? 'possible' : undefined, isList: false };
    }
    default: {
      const binding = scene.tree.scopes.bindingOf(node);
      return binding ? stepFromVariable(scene, binding, node) : UNKNOWN;
    }
  }
}

/** Follows a list back through what keeps its size, and from a wrapper's parameter to its argument. */
export function listOriginOf(project: Project, list: Expression, distrustsObjects = false): ListOrigin {
  const alike = [list.at(unwrap(list.node))];
  let [isList, dropsGaps] = [false, false];
  for (const near of alike) {
    const step = stepFrom({ project, near, tree: near.tree, distrustsObjects }, near.node);
    isList ||= !!step.isList;
    // Gaps are few in a list that is known or tested to have items, and may be all of any other.
    if (!('next' in step))
      return { emptiness: dropsGaps && step !== NOT_EMPTY ? 'evident' : step.emptiness, isList, alike };
    dropsGaps ||= !!step.dropsGaps;
    const next = 'frame' in step.next ? step.next : near.at(step.next);
    if (alike.length < MAX_STEPS) alike.push(next.at(unwrap(next.node)));
  }
  return { isList, alike };
}
