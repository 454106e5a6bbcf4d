import {
  awaitOf,
  callbackOf,
  callsOf,
  callTaking,
  enclosingFunction,
  equalityOn,
  type FunctionNode,
  givesOnlyReply,
  globalCalled,
  hasStyle,
  isTested,
  lastName,
  type Model,
  type Node,
  type Operation,
  ownerOf,
  receiverOf,
  wrapped,
} from '@redislint/analysis';
import type { InlineFix } from '../../../finding.js';
import type { Misread } from './misread.js';

const TESTS_ELEMENTS = /^(filter|some|every|find|findIndex|findLast)$/;

function isUsedAsValue(model: Model, promise: Node): boolean {
  const value = wrapped(promise);
  const { parent } = value;
  if (isTested(value)) return true;
  const equality = equalityOn(value);
  if (equality)
    return (
      /^(constant|nothing|text)$/.test(model.at(equality.other).value().kind) || equality.other.type === 'Identifier'
    );
  if (parent?.type === 'BinaryExpression') return parent.operator !== 'instanceof' && parent.operator !== 'in';
  if (parent?.type === 'LogicalExpression') return parent.left === value;
  const call = callTaking(value);
  return !!call && /^(JSON\.parse|Number|parseInt|parseFloat)$/.test(globalCalled(model.tree, call));
}

/** The promise itself, or the reads of a constant that holds it and is never waited for. */
function promiseUses({ tree }: Model, call: Node): Node[] {
  const { parent } = wrapped(call);
  const binding = parent?.type === 'VariableDeclarator' ? tree.scopes.bindingOf(parent.id) : undefined;
  if (!binding) return [call];
  const references = tree.scopes.writesTo(binding).length > 0 ? [] : tree.scopes.referencesTo(binding);
  return references.some((each) => awaitOf(each) ?? /^(then|catch)$/.test(lastName(each.parent) ?? ''))
    ? []
    : references;
}

/** What a helper returns in its last statement. */
function lastResult({ body }: FunctionNode): Node | null {
  if (body.type !== 'BlockStatement') return body;
  const last = body.body.at(-1);
  return last?.type === 'ReturnStatement' ? last.argument : null;
}

/** A command's call, and the calls of a helper that hands on its reply. */
function promisesOf({ tree }: Model, call: Node): Node[] {
  const fn = enclosingFunction(call);
  const result = fn && lastResult(fn);
  const isHandedOn = result && (result === call || result === awaitOf(call));
  // A helper that is not async may return something else, such as null, before it gets that far.
  return isHandedOn && (fn.async || tree.returnedBy(fn).length === 1) ? [call, ...callsOf(tree, fn)] : [call];
}

/** The array method that takes the result of the command's function as a boolean. */
function testingMethod({ tree }: Model, { call }: Operation): string | undefined {
  const fn = enclosingFunction(call);
  const taker = fn && callTaking(fn);
  const method = (taker && receiverOf(taker) && lastName(taker)) ?? '';
  // Promise libraries have methods of these names that do wait, and then give a promise.
  if (!fn || !taker || !TESTS_ELEMENTS.test(method) || taker.arguments[0] !== fn || awaitOf(taker)) return undefined;
  const returned = tree.returnedBy(fn);
  return (fn.async ? returned.length > 0 : returned.includes(call)) ? method : undefined;
}

function addAwait(promise: Node): InlineFix | undefined {
  if (!enclosingFunction(promise)?.async || wrapped(promise) !== promise) return undefined;
  return {
    safety: 'unsafe',
    description: 'Await the reply; the test then depends on it, and a failure is thrown here',
    edits: [{ range: [promise.range[0], promise.range[0]], text: 'await ' }],
  };
}

/** A promise that is tested, compared or parsed in place of its reply. */
export function unawaited(model: Model, command: Operation): Misread | undefined {
  const { call, iterates, inner, client } = command;
  // A version with callbacks gives a boolean, and a wrapper that is not async may give anything.
  const isPromise = inner
    ? enclosingFunction(inner.call) === ownerOf(inner.call) && (inner.host?.async || givesOnlyReply(command))
    : !hasStyle(client, 'callbacksIn');
  if (!isPromise || iterates || command.traits.subscribes || callbackOf(command)) return undefined;
  const method = testingMethod(model, command);
  if (method) return { messageId: 'asyncPredicate', data: { method } };
  for (const promise of promisesOf(model, call)) {
    // With `client?.get(…)`, the test may be for the client.
    if (promise.parent?.type === 'ChainExpression') continue;
    const use = promiseUses(model, promise).find((each) => isUsedAsValue(model, each));
    if (use) return { messageId: 'notAwaited', related: [use], fix: addAwait(promise) };
  }
  return undefined;
}
