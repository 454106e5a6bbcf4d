import { conditionsOf, type Node, unwrap } from '@redislint/analysis';
import type { Model } from './model.js';
import { comesFrom, originsOf } from './origins.js';
import type { Command } from './types.js';

const mustHold = (guard: Node, guarded: Node): boolean =>
  conditionsOf(guarded).find(({ test }) => test === guard)?.holds ?? true;

/** A condition, less the negations and the comparisons with null, 0 or 1 that only ask whether a value is there. */
export function presenceTest({ values }: Model, test: Node): { value: Node; isPresent: boolean } {
  let [value, isPresent] = [unwrap(test), true];
  for (;;) {
    if (value.type === 'UnaryExpression' && value.operator === '!') {
      [value, isPresent] = [unwrap(value.argument), !isPresent];
      continue;
    }
    if (value.type !== 'BinaryExpression') return { value, isPresent };
    const other = values.of(value.right).kind === 'nothing' ? 0 : values.constant(value.right);
    const isFlag = other === 0 || other === 1 || typeof other === 'boolean';
    const asksForNone = /^[!=]=/.test(value.operator) ? value.operator.startsWith('=') === !other : undefined;
    if (!isFlag || (asksForNone === undefined && !(value.operator === '>' && other === 0))) return { value, isPresent };
    [value, isPresent] = [unwrap(value.left), asksForNone ? !isPresent : isPresent];
  }
}

/**
 * Whether a guard lets a node run when a read found something (true) or found nothing (false). Undefined when it asks
 * another question of the reply, or none.
 */
export function runsWhenFound(model: Model, guard: Node, guarded: Node, read: Command): boolean | undefined {
  const answer = (test: Node, holds: boolean): boolean | undefined => {
    const { value, isPresent } = presenceTest(model, test);
    const definition = model.tree.definitionOf(value);
    if (!comesFrom(model, value, read)) return undefined;
    if (definition.type === 'LogicalExpression' && definition.operator !== '??') {
      return answer(definition.left, holds === isPresent) ?? answer(definition.right, holds === isPresent);
    }
    if (definition.type !== 'BinaryExpression' && definition.type !== 'UnaryExpression') return holds === isPresent;
    return definition === value ? undefined : answer(definition, holds === isPresent);
  };
  return answer(guard, mustHold(guard, guarded));
}

/** Whether a guard plainly lets a node run only when a reply is at least some amount: a minimum, not a limit. */
export function runsAboveMinimum(model: Model, guard: Node, guarded: Node, read: Command): boolean {
  if (guard.type !== 'BinaryExpression' || !/^[<>]=?$/.test(guard.operator)) return false;
  const isReply = originsOf(model, guard.left).some(({ command, steps }) => command === read && steps.length === 0);
  return isReply && guard.operator.startsWith('>') === mustHold(guard, guarded);
}
