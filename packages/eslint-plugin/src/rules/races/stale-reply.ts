import {
  comesFrom,
  conditionsOf,
  contains,
  factsOf,
  type Model,
  type Operation,
  presenceTest,
  readsOf,
  showsFound,
  TELLS_REMAINDER,
  withSources,
} from '@redislint/analysis';
import { onSameKey, type Race } from './race.js';

/** The race between a reply of zero and the DEL that tidies the key away, when someone has just added to it. */
export function erasingRace(model: Model, write: Operation): Race | undefined {
  if (!write.traits.deletes) return undefined;
  const guards = conditionsOf(write.call).filter(({ test }) => contains(test.parent, write.call));
  const facts = guards.flatMap(factsOf);
  const read = onSameKey(model, write).findLast((each) => {
    if (!TELLS_REMAINDER.test(each.name)) return false;
    return facts.some(({ test, holds }) => {
      if (test.type !== 'BinaryExpression' || !test.operator.startsWith('<'))
        return showsFound(model.project, model.at(test), holds, each) === false;
      const isAtMostZero = model.at(test.right).number() === (test.operator === '<' ? 1 : 0);
      return holds && isAtMostZero && comesFrom(model.project, test.left, each, 'computed');
    });
  });
  return read && { kind: 'erasedCount', read };
}

/** The race between a GET that finds nothing and an EXISTS that is to tell why. */
export function rereadingRace(model: Model, second: Operation): Race | undefined {
  if (second.name !== 'exists' || second.keys.length > 1 || readsOf(second.call).length === 0) return undefined;
  const facts = conditionsOf(second.call).flatMap(factsOf);
  const read = onSameKey(model, second).findLast((each) => {
    if (each.name !== 'get') return false;
    return facts.some(({ test, holds }) => {
      const { value, isPresent } = presenceTest(model.at(test));
      // A wrapper may give its reply in an object, as in `result.data === null`.
      const isOnResult =
        test.type === 'BinaryExpression' &&
        withSources(model.tree, value.node).some((source) => contains(source, each.call));
      return isOnResult ? holds !== isPresent : showsFound(model.project, model.at(test), holds, each) === false;
    });
  });
  return read && { kind: 'readTwice', read };
}
