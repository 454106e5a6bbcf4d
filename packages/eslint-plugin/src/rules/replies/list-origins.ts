import {
  ancestors,
  awaitOf,
  type Binding,
  callsOf,
  callTaking,
  contains,
  enclosingFunction,
  guardsOf,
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
  versionIs,
} from '@redislint/analysis';
import type { Model } from '../../model/model.js';
import { loopAround } from '../../model/loops.js';
import { producerOf } from '../../model/replies.js';
import type { Command } from '../../model/types.js';

/** Where a list comes from. */
export interface ListOrigin {
  /** `evident`: the code itself can make it empty. `possible`: that depends on code out of sight. */
  emptiness?: 'evident' | 'possible';
  /** Whether the source shows that it is a list at all. */
  isList: boolean;
  /** The expressions that are empty exactly when it is, itself first. */
  alike: Node[];
}

const KEEPS_SIZE = /^(map|sort|toSorted|reverse|toReversed|flat|values|keys|entries)$/;
const COPIES = /^(Array\.from|Object\.fromEntries|Promise\.all|Set)$/;
const REPLIES_WITH_LIST =
  /^(keys|smembers|hkeys|hvals|lrange|z(rev)?range(byscore|bylex)?|sinter|sunion|sdiff|x(rev)?range)$/;
const ADDS = /^(push|unshift|add)$/;
const QUERIES = /^(findMany|findAll|toArray)$/;
// Following a list no further than this keeps a long function cheap.
const MAX_STEPS = 30;
const MAX_USES = 50;

type Step = { next: Node; isList?: boolean } | Omit<ListOrigin, 'alike'>;

const EVIDENT = { emptiness: 'evident', isList: true } as const;
const NOT_EMPTY = { isList: true };
const UNKNOWN = { isList: false };

function stepFromCommand({ name, args, batch, client }: Command): Step {
  if (batch) return UNKNOWN;
  if (name === 'hgetall' && client.dialect !== 'upstash' && !client.mayDiffer) {
    return { emptiness: 'evident', isList: false };
  }
  return REPLIES_WITH_LIST.test(name) || (name === 'spop' && args.length === 2) ? EVIDENT : UNKNOWN;
}

function stepFromCall(model: Model, call: Invocation): Step {
  const { tree, values } = model;
  const [name, receiver, [first]] = [lastName(call) ?? '', receiverOf(call), call.arguments];
  const command = model.commandAt(call);
  if (command) return stepFromCommand(command);
  if (/^Object\.(keys|values|entries)$/.test(tree.textOf(call.callee)) && first) {
    // Most objects are records, which have their fields.
    const isMap = model.isStrict || model.commandAt(producerOf(tree, first));
    return isMap ? { next: first, isList: true } : NOT_EMPTY;
  }
  if (COPIES.test(tree.textOf(call.callee)) && first) return { next: first, isList: true };
  // What is awaited was looked up somewhere, and may not have been found.
  const loaded = { emptiness: awaitOf(call) && 'evident', isList: false } as const;
  if (!receiver || call.type === 'NewExpression') return loaded;
  // `[key, optionalKey].filter(Boolean)` is a way to write a list.
  const isWritten = name === 'filter' && tree.definitionOf(receiver).type === 'ArrayExpression';
  if (isWritten && first && lastName(first) === 'Boolean') return { next: receiver, isList: true };
  if (name === 'filter' || QUERIES.test(name)) return EVIDENT;
  if (KEEPS_SIZE.test(name) || name === 'flatMap') return { next: receiver, isList: true };
  if (name !== 'slice' && name !== 'splice') return /^(split|concat)$/.test(name) ? NOT_EMPTY : loaded;
  // A chunk in a loop starts inside its list. Strings have a `slice` too.
  const isFromEdge = !first || (values.number(first) ?? 1) <= 0 || first.type === 'UnaryExpression';
  if (isFromEdge) return { next: receiver };
  return loopAround(call) ? NOT_EMPTY : { emptiness: 'evident', isList: false };
}

/** A list that starts empty and is filled by `push` or `add`. */
function stepFromFilled({ tree }: Model, binding: Binding, use: Node): Step {
  const references = tree.scopes.referencesTo(binding).filter((reference) => reference.range[0] < use.range[0]);
  const fills = references.map(methodCallOn).flatMap((each) => (each && ADDS.test(each.name) ? each.call : []));
  const isLent = references.some(
    (reference) => callTaking(reference) && !tree.textOf(reference.parent).startsWith('console'),
  );
  const steps = fills.map((fill): Step => {
    const around = ancestors(fill).filter((node) => !contains(node, use));
    const repeats = around.filter((node) => isLoop(node) || isFunction(node));
    const isConditional = guardsOf(fill).some(
      (test) => test.range[0] > binding.identifier.range[0] && around.some((node) => contains(node, test)),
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
function scanBehind(model: Model, node: Node | null | undefined): Command | undefined {
  let source = node ?? undefined;
  while (source?.type === 'CallExpression' && lastName(source) === 'on') source = receiverOf(source);
  const command = source && model.commandAt(producerOf(model.tree, source));
  return command?.traits.scans ? command : undefined;
}

function stepFromParameter(model: Model, { declaration, identifier }: Binding): Step {
  const { tree } = model;
  const taker = callTaking(declaration);
  if (taker && lastName(taker) === 'then') return { next: receiverOf(taker) ?? taker };
  if (taker && scanBehind(model, taker)) return EVIDENT;
  if (taker && model.commandAt(taker)) return { next: taker };
  const type = identifier.typeAnnotation ? tree.textOf(identifier.typeAnnotation.typeAnnotation) : '';
  const isList = /(\[\]$|^(Readonly)?Array<)/.test(type);
  // A chunk is never empty, a tuple type rules it out, and callers in this file are the ones to check.
  const isVouchedFor =
    /^\[|NonEmpty/.test(type) ||
    /chunk|batch/i.test(identifier.name) ||
    (!!taker && /^(map|forEach)$/.test(lastName(taker) ?? ''));
  const callers = isFunction(declaration) ? callsOf(tree, declaration) : [];
  if (isVouchedFor || identifier.parent.type === 'RestElement' || callers.length > 1) return { isList };
  const passed = callers[0]?.arguments[isFunction(declaration) ? declaration.params.indexOf(identifier) : -1];
  return callers[0] ? (passed ? { next: passed, isList } : { isList }) : { emptiness: 'possible', isList };
}

function stepFromVariable(model: Model, binding: Binding, use: Node): Step {
  const { tree } = model;
  const { declaration, identifier, kind } = binding;
  if (kind === 'parameter') return stepFromParameter(model, binding);
  if (declaration.type !== 'VariableDeclarator' || tree.scopes.referencesTo(binding).length > MAX_USES) return UNKNOWN;
  const loop = declaration.parent.parent;
  if (loop.type === 'ForOfStatement') {
    const scan = scanBehind(model, loop.right);
    // node-redis 4 yields single keys.
    const givesPages = scan && (scan.client.dialect === 'ioredis' || versionIs(scan.client, '>=5.0.0'));
    return givesPages ? EVIDENT : UNKNOWN;
  }
  const writes = tree.scopes.writesTo(binding);
  const assigned = writes.map((write) => ancestors(write).find((node) => node.type === 'AssignmentExpression')?.right);
  const isPage = /^(ArrayPattern|Property)$/.test(identifier.parent.type)
    ? scanBehind(model, declaration.init)
    : assigned.length > 0 && assigned.every((each) => scanBehind(model, each));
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
    return enclosingFunction(identifier) || !enclosingFunction(use) ? stepFromFilled(model, binding, use) : NOT_EMPTY;
  const grows = tree.scopes.referencesTo(binding).some((each) => ADDS.test(methodCallOn(each)?.name ?? ''));
  return grows ? NOT_EMPTY : { next: declaration.init };
}

function stepFrom(model: Model, node: Node): Step {
  switch (node.type) {
    case 'AwaitExpression':
      return { next: node.argument };
    case 'CallExpression':
    case 'NewExpression':
      return stepFromCall(model, node);
    case 'ArrayExpression': {
      const [only, ...others] = node.elements;
      return only?.type === 'SpreadElement' && others.length === 0 ? { next: only.argument, isList: true } : NOT_EMPTY;
    }
    case 'LogicalExpression':
      return model.tree.textOf(node.right) === '[]' ? EVIDENT : UNKNOWN;
    case 'MemberExpression': {
      if (/^(1|keys|members)$/.test(propertyName(node) ?? '') && scanBehind(model, node.object)) return EVIDENT;
      const isGiven = model.tree.scopes.bindingOf(rootOf(node))?.kind === 'parameter';
      return { emptiness: isGiven ? 'possible' : undefined, isList: false };
    }
    default: {
      const binding = model.tree.scopes.bindingOf(node);
      return binding ? stepFromVariable(model, binding, node) : UNKNOWN;
    }
  }
}

export function listOriginOf(model: Model, list: Node): ListOrigin {
  const alike = [unwrap(list)];
  let isList = false;
  for (const node of alike) {
    const step = stepFrom(model, node);
    isList ||= !!step.isList;
    if (!('next' in step)) return { emptiness: step.emptiness, isList, alike };
    if (alike.length < MAX_STEPS) alike.push(unwrap(step.next));
  }
  return { isList, alike };
}
