import { moduleOf } from '../flow/definitions.js';
import { conditionsOf } from '../flow/guards.js';
import { versionIs } from '../modules/packages.js';
import { WAITING_STORE } from '../specs/client-settings.js';
import { enclosingFunction, isFunction, lastName, type Node, rootOf, unwrap } from '../syntax/ast.js';
import { Expression } from '../values/expression.js';
import { isGiven, optionAmong } from '../values/options.js';
import type { Client } from '../values/values.js';
import { connectionSpecOf, lacks, settingOf, settingPath } from './client-settings.js';
import type { Connection } from './types.js';

/** A result of a client's retry strategy. */
export interface Retry {
  option: string;
  /** What it returns, the `return` that gives nothing, or the option's value where that is no function. */
  result: Expression;
  strategy: Expression;
  givesUp: boolean;
}

/** Everything that a client's retry strategies can answer. */
export function retriesOf(client: Client): Retry[] {
  const { strategies = [], givesUpWith } = connectionSpecOf(client) ?? {};
  const options = new Set(strategies.flatMap((option) => [option, settingPath(client, option)]));
  return [...options].flatMap((option) =>
    settingOf(client, option)
      .filter(isGiven)
      .flatMap((given): Retry[] => {
        const value = given.value();
        const fn = value.kind === 'shape' ? value.callables?.[0]?.node : undefined;
        const strategy = fn ? new Expression(fn, given.frame.evaluator.top) : given.definition();
        if (!fn && strategy.source === 'undefined') return [];
        const { tree } = strategy;
        const bare = fn
          ? tree.all('ReturnStatement', fn).filter((each) => !each.argument && enclosingFunction(each) === fn)
          : [];
        const results = fn ? [...tree.returnedBy(fn).flatMap(alternativesOf), ...bare] : [strategy.node];
        return results.map((node) => {
          const result = strategy.at(node);
          const text = node.type === 'ReturnStatement' ? '' : result.definition().source;
          return { option, result, strategy, givesUp: /^new \w*Error\b/.test(text) || !!givesUpWith?.test(text) };
        });
      }),
  );
}

function alternativesOf(node: Node): Node[] {
  const inner = unwrap(node);
  return inner.type === 'ConditionalExpression' ? [inner.consequent, inner.alternate].flatMap(alternativesOf) : [inner];
}

/** The tests in a strategy that lead to one of its results. */
export function testsOf({ result, strategy }: Retry): Node[] {
  return isFunction(strategy.node) ? conditionsOf(result.node, strategy.node).map(({ test }) => test) : [];
}

/** The count of attempts that a result depends on: Infinity if that is computed, undefined if it depends on none. */
export function attemptsOf(retry: Retry): number | undefined {
  const { node, tree } = retry.strategy;
  const counter = isFunction(node) && node.params[0] && lastName(node.params[0]);
  const [nearest] = testsOf(retry);
  const comparison =
    nearest &&
    tree
      .all('BinaryExpression', nearest)
      .find(
        ({ left, right, operator }) =>
          /^[<>]|^==/.test(operator) && [left, right].some((side) => lastName(side) === counter),
      );
  if (!comparison) return undefined;
  return (
    retry.strategy.at(lastName(comparison.left) === counter ? comparison.right : comparison.left).number() ?? Infinity
  );
}

/** A client that gives up after this many attempts keeps nobody waiting for long. */
const FEW_ATTEMPTS = 5;

/** Whether a client surely has none of its library's limits on the wait for a reply. */
export function lacksTimeout(client: Client): boolean {
  return lacks(client, ...(connectionSpecOf(client)?.timeouts ?? []).map((option) => settingPath(client, option)));
}

/** Whether the limit on a command's wait for a connection is taken away, as queue libraries ask. */
export function liftsQueueLimit(client: Client): boolean {
  const option = connectionSpecOf(client)?.queueLimit?.option;
  return (
    !!option &&
    settingOf(client, settingPath(client, option)).some((each) => isGiven(each) && each.definition().source === 'null')
  );
}

/** Whether a command stays in the offline queue for as long as the server is away, on any way of making the client. */
export function queuesWithoutLimit(client: Client): boolean {
  return !!client.origins?.some((origin) => {
    const made = origin.site.value();
    return originQueues({ ...client, topology: (made.kind === 'client' ? made : client).topology, origins: [origin] });
  });
}

function originQueues(client: Client): boolean {
  const { offlineQueue, queueLimit } = connectionSpecOf(client) ?? {};
  if (!offlineQueue || !queueLimit) return false;
  const hasNoDefault = versionIs(client, queueLimit.defaultIn) === false;
  if (!(hasNoDefault ? lacks(client, settingPath(client, queueLimit.option)) : liftsQueueLimit(client))) return false;
  const isOn = settingOf(client, settingPath(client, offlineQueue.option)).every(
    (each) => each === 'absent' || (isGiven(each) && each.constant() === !offlineQueue.off),
  );
  return (
    isOn &&
    lacksTimeout(client) &&
    retriesOf(client).every((retry) => !retry.givesUp || (attemptsOf(retry) ?? 0) > FEW_ATTEMPTS)
  );
}

/** The same for a store that makes its own client. */
export function storeQueuesWithoutLimit({ node, client }: Connection): boolean {
  const { site, args = [] } = client.origins?.[0] ?? {};
  const { module, exceptions, spec } = WAITING_STORE;
  if (
    site?.node !== node ||
    moduleOf(site.tree, rootOf(node.callee)) !== module ||
    exceptions.test(lastName(node) ?? '')
  )
    return false;
  const limits = [spec.offlineQueue?.option, spec.queueLimit?.option, ...spec.strategies];
  return (
    args[0]?.value().kind !== 'client' &&
    limits.every((option) => optionAmong(args, `0.${option}`).every((each) => each === 'absent'))
  );
}
