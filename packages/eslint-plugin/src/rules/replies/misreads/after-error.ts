import {
  callbackOf,
  type ClientCall,
  contains,
  guardsOf,
  isOperation,
  lastName,
  mayPrecede,
  memberOn,
  type Node,
  readsOfTarget,
} from '@redislint/analysis';
import type { Misread } from './misread.js';

/** A callback that tests for an error, and then takes the reply apart whichever way that went. */
export function afterError(site: ClientCall): Misread | undefined {
  const callback = site.inner || (isOperation(site) && site.traits.subscribes) ? undefined : callbackOf(site);
  if (!callback) return undefined;
  const [errors = [], replies = []] = callback.params.map(readsOfTarget);
  const test = errors.find(({ parent }) => parent?.type === 'IfStatement');
  // Ending the process is as good as leaving.
  if (!test?.parent || site.sent.tree.all('CallExpression', test.parent).some((call) => lastName(call) === 'exit'))
    return undefined;
  const isGuarded = (read: Node): boolean =>
    guardsOf(read, callback).some((guard) => [...errors, ...replies].some((each) => contains(guard, each)));
  const use = replies.find((read) => {
    const isTakenApart = read.type.endsWith('Pattern') || memberOn(read)?.optional === false;
    return isTakenApart && mayPrecede(test, read) && !isGuarded(read);
  });
  return use && { messageId: 'afterError', related: [test, use] };
}
